"""The Real text page."""

import io
import re

import pytest
from playwright.sync_api import expect

from cbow_core.vectors.reading import open_vectors
from cbow_ui.real_text.corpus_state import MOST_THREADS
from tests.archives import gzipped
from tests.corpus.support import trained_sample

BLANK_FIELD = "Fill in the blank: type a context, with ___ for the missing word"
PHONE = {"width": 390, "height": 664}
PARAGRAPH = "The cat sat on the mat.\nThe dog sat on the\nrug. A cat chased the dog."
VECTORS = b"king 2 1 0\nqueen 2 -1 0\nman 0 1 1\nwoman 0 -1 1\n<b>$x$_![a](b)</b> 2 0.9 0\n"
# At the default rate this run blows up within seconds, and leaves nothing to wait for.
ENDLESS = {"Epochs": 1000, "Negatives": 50, "Learning_rate": 0.001}


def start_from(app, origin):
    app.page.get_by_role("radio", name=origin).click()


def says(app, text):
    expect(app.page.get_by_text(text).first).to_be_visible(timeout=60_000)


def ranked(app, column):
    return app.page.locator("table.ranking").nth(column).locator("tbody th")


def settings(app, **fields):
    app.menu("More")
    for label, value in fields.items():
        app.fill(label.replace("_", " "), value)
    app.menu("More")


def test_from_the_sample_to_its_files_and_back_to_the_tables(app):
    app.open("corpus")
    says(app, "This sample is not real writing")
    app.press("Train")
    expect(ranked(app, 2).first).to_have_text("queen", timeout=60_000)
    trained = trained_sample()

    app.fill("Find a word and its neighbours", "Paris")
    expect(app.page.locator(".label.strong")).to_have_count(12)
    expect(app.page.locator(".label.strong", has_text="rome")).to_be_visible()
    app.fill("Neighbours over the epochs: type a word", "tea")
    last_epoch = app.page.locator("table.plain tbody tr").last.locator("td")
    expect(last_epoch).to_have_text([word for word, _ in trained.space.neighbours("tea", 6)])

    for name in ("word2vec text", "word2vec binary"):
        assert (open_vectors(io.BytesIO(app.download(name))).space.vectors == trained.space.vectors).all()
    assert app.download("Projector: words").decode().split() == trained.space.words
    app.upload("similarity or analogy", "q.txt", b": roles\nman woman king queen\nman woman king tea")
    says(app, "50.0% of the analogies")

    app.fill("Show sentences with the word", "puppy")
    expect(app.page.locator(".corpus-sentences .token.target")).to_have_text("puppy")
    app.page.locator(".corpus-sentences").get_by_role("button", name="young").first.click()
    expect(app.page.locator(".corpus-sentences .token.target")).to_have_text("young")
    first = app.page.locator(".corpus-sentences .token.context").first.inner_text()
    app.press("Open this step in the Walkthrough")
    expect(app.page.locator(".example-bar .token.target")).to_have_text("young")
    shown = float(app.cell("w_in").inner_text().replace("−", "-"))
    assert shown == pytest.approx(trained.space.vectors[trained.space.find(first), 0], abs=1e-4)

    app.go_to("Real text")
    expect(ranked(app, 2).first).to_have_text("queen")


def test_a_bad_text_is_named_and_the_earlier_result_stays(app):
    app.open("corpus")
    start_from(app, "Pasted text")
    app.field("Paste a text, in any language").fill(PARAGRAPH)
    app.press("Train")
    says(app, "9 vectors from 17 words")
    app.fill(BLANK_FIELD, "dog ___ on")
    says(app, "Context: dog · on")
    app.fill("Show sentences with the word", "rug")
    settings(app, Window=1)
    app.press("Train")
    says(app, "Your trainings on this text")
    expect(app.field(BLANK_FIELD)).to_have_value("dog ___ on")

    settings(app, Minimum_count=50)
    app.press("Train")
    says(app, "Fewer than two words reach the minimum count of 50")
    settings(app, Minimum_count="")
    start_from(app, "Text file")
    for content, cause in (
        (b"%PDF-1.7", "The file is a PDF"),
        ("自然语言处理".encode("gbk"), "not utf-8 text"),
    ):
        app.upload("plain text", "book.txt", content)
        says(app, cause)
        says(app, "9 vectors from 17 words")
        says(app, "the pasted text that begins “The cat sat")

    app.fill("Encoding of this file", "gbk")
    says(app, "3 vectors from 3 words")
    says(app, "the file that begins “自然语言处理”")
    expect(app.page.get_by_text("not utf-8 text")).to_have_count(0)
    expect(app.field(BLANK_FIELD)).not_to_have_value("dog ___ on")
    expect(app.field("Show sentences with the word")).to_have_value("")
    app.upload("plain text", "next.txt", "we can’t go".encode())
    says(app, "the file that begins “we can’t go”")


def test_a_vector_file_is_explored_and_its_words_stay_text(app):
    app.open("corpus")
    start_from(app, "Vector file")
    app.upload("GloVe", "glove.txt", VECTORS)
    expect(ranked(app, 0).first).to_have_text("<b>$x$_![a](b)</b>")
    expect(ranked(app, 1).first).to_have_text("queen")
    app.upload("GloVe", "model.kv", b"\x80\x04" + VECTORS)
    says(app, "a Python pickle")
    says(app, "5 vectors of dimension 3")
    app.upload("GloVe", "gbk.txt", "2 3\n国王 1 0 0\n女王 0 1 0\n".encode("gbk"))
    app.fill("Encoding of this file", "gbk")
    says(app, "first words are “国王 · 女王”")
    app.fill("Words to open", 3)
    app.upload("GloVe", "glove.txt.gz", gzipped(b"ace 1 0 0\n  1 1 1\n" + VECTORS))
    says(app, "Only the first 3 words are opened")
    says(app, "Rows skipped: 1. Line 2 has no word")


def test_the_page_tells_how_a_text_was_read_and_one_press_reads_it_otherwise(app):
    app.open("corpus")
    start_from(app, "Text file")
    table = b"title,review,stars\nowl news,owls hunt at night,5\nbat news,bats sleep all day,1\n"
    app.upload("plain text", "reviews.csv.gz", gzipped(table))
    says(app, "only the column “review”")
    sentences = app.page.locator(".account .sentences bdi")
    expect(sentences).to_have_text(["owls · hunt · at · night", "bats · sleep · all · day"])
    app.button("Take “title”").press("Enter")
    expect(sentences).to_have_text(["owl · news", "bat · news"], timeout=60_000)
    app.press("Read as plain text")
    expect(sentences.first).to_contain_text("title · review · stars", timeout=60_000)

    start_from(app, "Pasted text")
    box = app.field("Paste a text, in any language")
    box.fill("owls hunt")
    is_let_in = box.evaluate(
        """box => box.dispatchEvent(
            new InputEvent("beforeinput", { data: "猫".repeat(7e6), bubbles: true, cancelable: true }))"""
    )
    assert not is_let_in
    says(app, "A pasted text may have 20 MB")


@pytest.mark.skipif(MOST_THREADS < 2, reason="one visitor cannot then take all the server's threads")
def test_a_long_training_shows_progress_lets_a_short_one_pass_and_can_be_stopped(visitor):
    teacher, student = (
        visitor(viewport=PHONE).open("corpus"),
        visitor().open("corpus"),
    )
    settings(teacher, **ENDLESS, Threads=MOST_THREADS)
    teacher.press("Train")
    says(teacher, re.compile(r"Epoch \d+ of 1000 · [\d,]+ words a second · \d+:\d\d left · loss \d"))
    expect(teacher.page.get_by_role("progressbar")).to_be_in_viewport()
    expect(teacher.button("Train")).to_be_disabled()
    student.press("Train")
    expect(ranked(student, 2).first).to_have_text("queen", timeout=60_000)
    settings(student, **ENDLESS)
    student.press("Train")
    says(student, "Jobs ahead of yours: 1")
    teacher.page.reload()
    teacher.press("Stop")
    says(teacher, "keeping what was learnt")
    says(student, re.compile(r"Epoch \d+ of 1000"))
    student.press("Stop")
    timings = student.page.locator("table", has_text="Your trainings on this text")
    assert float(timings.locator("tbody tr").last.locator("td").nth(2).inner_text()) < 1000
