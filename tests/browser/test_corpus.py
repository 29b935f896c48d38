"""The Real text page, from its English vectors to one step of a person's own training."""

import io

import pytest

from cbow_core.vectors.english import english
from cbow_core.vectors.reading import open_vectors
from tests.browser.axe import serious_findings
from tests.browser.expecting import expect
from tests.corpus.support import trained_sample

ANALOGY = "Analogy: type a − b + c"


def start_from(app, origin):
    app.page.get_by_role("radio", name=origin).click()


def says(app, text):
    expect(app.page.get_by_text(text).first).to_be_visible(timeout=60_000)


def ranked(app, column):
    return app.page.locator("table.ranking").nth(column).locator("tbody th")


def test_from_the_english_vectors_through_own_texts_and_back_to_the_tables(app):
    app.open("corpus")
    expect(ranked(app, 0).filter(has_text="queen").first).to_be_in_viewport()
    app.fill(ANALOGY, "father - man + woman")
    answers = [word for word, _ in english().nearest_to_sum(["father", "woman"], ["man"], 6)]
    expect(ranked(app, 0)).to_have_text(answers)
    assert serious_findings(app.page) == []
    app.page.reload()
    expect(app.field(ANALOGY)).to_have_value("father - man + woman")

    start_from(app, "Vector file")
    app.upload("GloVe", "gbk.txt", "3 2\n国王 1 0\n<b>$x$_![a](b)</b> 1 0.1\n女王 0 1\n".encode("gbk"))
    app.fill("Encoding of this file", "gbk")
    expect(ranked(app, 0)).to_have_text(["<b>$x$_![a](b)</b>", "女王"])

    start_from(app, "Text file")
    app.upload(
        "plain text", "reviews.csv", b"title,review\nowl news,owls hunt at night\nbat news,bats nap a lot"
    )
    sentences = app.page.locator(".account .sentences bdi")
    expect(sentences).to_have_text(["owls · hunt · at · night", "bats · nap · a · lot"], timeout=60_000)
    app.button("Take “title”").press("Enter")
    expect(sentences).to_have_text(["owl · news", "bat · news"], timeout=60_000)

    start_from(app, "Pasted text")
    app.field("Paste a text, in any language").fill("The cat sat on the mat.")
    is_let_in = app.field("Paste a text, in any language").evaluate(
        """box => box.dispatchEvent(
            new InputEvent("beforeinput", { data: "猫".repeat(7e6), bubbles: true, cancelable: true }))"""
    )
    assert not is_let_in
    says(app, "A pasted text may have 20 MB")
    app.press("Train")
    says(app, "5 vectors from 6 words")

    start_from(app, "Generated sample")
    says(app, "This sample is not real writing")
    app.press("Train")
    says(app, "Trained on the generated sample")
    expect(ranked(app, 1).first).to_have_text("queen")
    space = trained_sample().space
    app.fill("Find a word and its neighbours", "Paris")
    expect(app.page.locator(".label.strong", has_text="rome")).to_be_visible()
    app.fill("Neighbours over the epochs: type a word", "tea")
    last_epoch = app.page.locator("table.plain tbody tr").last.locator("td")
    expect(last_epoch).to_have_text([word for word, _ in space.neighbours("tea", 6)])
    assert (open_vectors(io.BytesIO(app.download("word2vec binary"))).space.vectors == space.vectors).all()
    app.upload("similarity or analogy", "q.txt", b": roles\nman woman king queen\nman woman king tea")
    says(app, "50.0% of the analogies")

    app.fill("Show sentences with the word", "puppy")
    expect(app.page.locator(".corpus-sentences .token.target")).to_have_text("puppy")
    app.page.locator(".corpus-sentences").get_by_role("button", name="young").first.click()
    expect(app.page.locator(".corpus-sentences .token.target")).to_have_text("young")
    words = app.page.locator(".corpus-sentences :is(.token.context, .token.target)").all_inner_texts()
    app.press("Open this step in the Walkthrough")
    expect(app.field("Text")).to_have_value(" ".join(words))
    shown = float(app.cell("w_in").first.inner_text().replace("−", "-"))
    assert shown == pytest.approx(space.vectors[space.find(words[0]), 0], abs=1e-4)
    app.go_to("Real text")
    expect(ranked(app, 1).first).to_have_text("queen")
