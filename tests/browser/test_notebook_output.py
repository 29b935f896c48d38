from cbow_core import preset, train
from tests.browser.expecting import expect


def test_a_run_shows_as_the_player_or_else_as_its_outcome(visitor):
    output = train(preset("royals"), 5)._repr_html_()
    page = visitor().page
    page.set_content(output)
    player = page.frame_locator("iframe")
    expect(player.locator("canvas.sketch")).to_have_count(2)
    before = player.locator(".counter").first.inner_text()
    player.get_by_role("button", name="Next frame").click()
    expect(player.locator(".counter").first).not_to_have_text(before)

    page = visitor(java_script_enabled=False).page
    page.set_content(output)
    expect(page.get_by_text("Mean loss of an epoch")).to_be_visible()
