"""What axe-core finds wrong with a page's accessibility."""

from tests.support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def serious_findings(page):
    if not AXE.exists():  # the journey by keyboard says so
        return []
    # Measured while a cell is still flashing, contrast would be that of the flash.
    page.emulate_media(reduced_motion="reduce")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = []
    # Only the rules about colour can find something else in the dark.
    for scheme, rules in [("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})]:
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function(f"getComputedStyle(document.querySelector('.lab')).colorScheme === '{scheme}'")
        options = rules | {"resultTypes": ["violations"]}
        found += page.evaluate("options => axe.run('.lab', options)", options)["violations"]
    return [
        (each["id"], node["html"][:150], node["failureSummary"])
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"][:2]
    ]
