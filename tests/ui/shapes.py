"""Holds what Python really sends to the shape that a view declares in its JSDoc."""

import json
import subprocess

from cbow_core.export.bundle import WEB_FOLDER
from cbow_core.export.packing import as_json
from tests.support import ROOT, program, require

TSC = ROOT / "node_modules" / "typescript" / "bin" / "tsc"


def misfits(folder, *samples):
    """tsc's complaints about (module, typedef, content) samples, such as ("plots/plot.js", "Chart", {…})."""
    require(TSC.exists(), "TypeScript")
    lines = [
        f"export const sample{number}: import({json.dumps((WEB_FOLDER / module).as_posix())}).{name}"
        f" = {as_json(content, 'en')};"
        for number, (module, name, content) in enumerate(samples)
    ]
    (folder / "samples.ts").write_text("\n".join(lines), encoding="utf-8")
    settings = {"extends": str(ROOT / "tsconfig.json"), "include": ["samples.ts"]}
    (folder / "tsconfig.json").write_text(json.dumps(settings), encoding="utf-8")
    result = subprocess.run([program("node"), TSC, "-p", folder], capture_output=True, encoding="utf-8")
    return result.stdout + result.stderr
