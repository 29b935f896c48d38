from playwright.sync_api import expect

from benchmarks.serving import ROOT, Server


def test_settings_and_edits_outlive_a_page_switch_and_a_reload(app):
    app.open().set_cell("w_in", "0,0", "0.5")
    app.fill("Learning rate", "0,5")
    app.shows("w_out_step", "0,0", "0.0860")
    app.go_to("Gradients")
    expect(app.page.locator(".gradients")).to_be_visible()
    app.page.reload()
    app.shows("w_in", "0,0", "0.5")
    expect(app.field("Learning rate")).to_have_value("0.5")


def test_a_link_and_an_open_tab_both_outlive_the_server(visitor):
    with Server(ROOT / "app.py", "--server.baseUrlPath=class/room") as server:
        base = f"{server.url}/class/room"
        teacher = visitor(base).open("gradients")
        teacher.set_cell("w_out", "1,2", "1/8")
        teacher.shows("w_out", "1,2", "0.125")
        teacher.menu("File")
        link = teacher.page.get_by_test_id("stCode").inner_text()
        teacher.menu("File")
        server.restart()

        student = visitor(base)
        student.page.goto(link)
        expect(student.page.locator(".gradients")).to_be_visible()
        student.shows("w_out", "1,2", "0.125")
        student.set_cell("w_out", "1,2", "7")

        teacher.set_cell("w_in", "0,0", "1/2")
        teacher.shows("w_in", "0,0", "0.5")
        teacher.shows("w_out", "1,2", "0.125")
        visitor(base).open().shows("w_out", "1,2", "0.6")


def test_a_damaged_link_says_so_and_keeps_the_work(app):
    app.open().set_cell("w_in", "0,0", "0.5")
    app.shows("h", "0,0", "0.55")
    app.page.goto(f"{app.url}/?lesson=eAGrVipJrShRslJKVEhS")
    app.shows("w_in", "0,0", "0.5")
    expect(app.problem).to_contain_text("The link is damaged")
