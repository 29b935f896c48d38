"""The live file, which has no server, of a step and of a calculation that is not word2vec."""

from cbow_core import Lesson, step
from cbow_core.export import FORMATS
from tests.browser.expecting import expect
from tests.browser.test_walkthrough import PREDICTS, cells, pull, shows_calculation, with_weights
from tests.toy import toy


def test_the_live_file_needs_nothing_else(visitor, tmp_path):
    def open_file(calculation):
        file = tmp_path / "live.html"
        file.write_bytes(FORMATS["live"].render(calculation))
        assert file.stat().st_size < 250_000
        page.goto(file.as_uri())

    app = visitor()
    page = app.page
    page.context.set_offline(True)
    words = ["</script>", "<!--", "a_b", "học", "<b>", "$x$", *(f"w{number}" for number in range(10))]
    lesson = Lesson(text=" ".join(words), tokenizer="spaces", position=1, activation="relu", batch=2)
    open_file(step(lesson))
    page.get_by_role("button", name="Show all").first.click()
    expect(page.locator('[data-quantity="w_in"] tbody th')).to_have_text(words)

    app.set_cell("w_in", "0,0", "5/2")
    typed = with_weights(lesson, "w_in", (0, 0, 2.5))
    shows_calculation(app, typed, "h", "p", "mean_loss", "w_out_new")
    expect(page.get_by_text(PREDICTS)).to_have_count(0)
    app.set_cell("w_in", "0,0", "many")
    expect(app.problem).to_contain_text("“many” is not a finite number")
    app.paste("w_in", "2,0", "0.5\t0.25\n")
    app.shows("context_rows", "1,1", "0.25")
    pull(app, app.cell("w_in", "2,1"), 50)
    page.mouse.up()
    app.cell("z", "0,1").hover()
    expect(page.locator(".pointed")).to_contain_text("+ 0.75) / 2")
    for _ in range(2):
        page.keyboard.press("Control+z")
    app.set_cell("rate", "0,0", "2")
    app.press("Apply update")
    shows_calculation(app, step(typed.lesson.replace(learning_rate=2)).after, "w_out", "loss")
    app.press("Back to the starting numbers")
    expect(page.get_by_text(PREDICTS)).to_have_count(1)

    # Ana buys 4 kilos of apples, and the discount is a half.
    open_file(toy())
    app.set_cell("amounts", "0,0", "4")
    app.set_cell("discount", "0,0", "1/2")
    expect(cells(app, "bills")).to_have_text(["6.75", "6.75"])
    app.set_cell("prices", "0,0", "-1")
    expect(app.problem).to_contain_text("from 0 to 100")
    expect(app.button("Apply update")).to_have_count(0)
    app.press("Present")
    for _ in range(5):
        page.keyboard.press("PageDown")
    expect(page.locator(".slide .sum")).to_have_text("T = 6.75 + 6.75 = 13.5")
