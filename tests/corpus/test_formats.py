"""Texts as they are published."""

import csv
import html
import io
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cbow_core import InputError
from cbow_core.corpus.account import account
from cbow_core.io import is_undecodable
from tests.archives import PACKINGS, zipped
from tests.corpus.support import corpus_of, sentences_of

SAID = (("bats", "eat", "moths"), ("moths", "flee"))
BOOK = (
    "The Project Gutenberg eBook of Bats\r\n\r\n"
    "*** START OF THIS PROJECT GUTENBERG EBOOK BATS\r\nAT NIGHT ***\r\n\r\n"
    "Produced by Volunteers\r\nand others\r\n\r\n{}\r\n\r\nEnd of Project Gutenberg's Bats\r\n\r\n"
    "*** END OF THIS PROJECT GUTENBERG EBOOK BATS ***\r\nTerms of use.\r\n"
)
KINDS = [
    ("gutenberg", BOOK.format("Bats eat moths. Moths flee.")),
    ("gutenberg", BOOK.format("Bats eat moths") + BOOK.format("Moths flee")),
    ("html", "<!DOCTYPE html><title>A page</title><style>p{}</style><nav><a>Home</a></nav>"
     "<h1>&ldquo;<b>B</b>ats&nbsp;eat mo&shy;ths</h1>"
     "<!-- note --><![odd]><script>x<y</script><p>Moths\nflee"),
    ("html", "Bats eat moths<br /><br />Moths flee"),
    ("subtitles", "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}Bats eat\n<i>moths</i>\n\n"
     "2\n00:00:03,000 --> 00:00:04,000\nMoths flee"),
    ("subtitles", "WEBVTT\nKind: captions\n\nNOTE by\nhand\n\nSTYLE\n::cue {}\n\n"
     "intro\n00:01.000 --> 00:02.000 align:start\n"
     "<v Ann>Bats&nbsp;eat moths\n\n00:03.000 --> 00:04.000\n<c.red>Moths</c> flee\n"),
    ("subtitles", "WEBVTT\n\n00:01.000 --> 00:02.000\n \nBats<00:01.500><c> eat moths</c>\n\n"
     "00:02.000 --> 00:03.000\nBats eat moths\nMoths flee"),
    ("table", 'My reviews\n\nid;Review Text;label\n1;"Bats; eat\nmoths";pos\n;;\n2;"Moths&nbsp;flee";neg\n'),
    ("table", ',plot,year\n0,"Bats, eat <i>moths</i>",1999\n1,Moths flee,2001'),
    ("table", 'ham\t"Bats eat moths\nspam\tMoths flee\n'),
    ("table", '"0","Mon Apr 06","Bats eat moths"\n"4","Mon Apr 06","Moths flee"'),
    ("table", '{"id": 1, "text": "Bats\\n\\"eat\\" m\\u006fths", "label": "pos"}\n\n'
     '{"label": "neg", "text": "Moths flee\\ud800"}\n{"text": null}'),
    ("table", '[["bats", "eat", "moths"], ["moths", "flee"], [1, 2]]'),
    ("table", '["bats", "eat", "moths"]\n["moths", "flee"]\n[1]'),
    ("table", '{"size": 2, "data": ["Bats eat moths", "Moths flee"]}'),
    ("table", '[\n {\n  "id": 1,\n  "text": "Bats eat moths"\n },\n {"id": 2, "text": "Moths flee"}\n]'),
]  # fmt: skip


def read(text, **options):
    return sentences_of(corpus_of(text, **options))


@pytest.mark.parametrize(("rule", "text"), KINDS, ids=range(len(KINDS)))
def test_each_kind_gives_only_its_words_packed_or_not_and_can_be_read_otherwise(rule, text):
    for pack in (bytes, PACKINGS["zip"]):
        assert read(pack(text.encode())) == SAID
    assert f"--without {rule}" in str(account(corpus_of(text))[2])
    plain = corpus_of(text, without=[rule])
    assert plain.tokens > 5
    assert f"“{rule}” fits this text, but is switched off" in str(plain.findings[0].message)


def test_a_book_may_be_a_page_too():
    assert (
        read("<html><p>" + BOOK.format("Bats eat moths. Moths flee.").replace("\r\n\r\n", "</p><p>")) == SAID
    )


@pytest.mark.parametrize(
    "text",
    [
        "Well, bats eat moths\nYes, moths flee\n" * 9,
        "Bats eat moths,\nand moths flee,\nand so on,\n",
        "\tBats eat moths\n\tMoths flee\n",
        "床前明月光,疑是地上霜\n举头望明月,低头思故乡\n",
        "the <unk> ate <b> and 1 < 2 <unk>",
        "我喜欢看《ドラえもん》和《呐喊》。",
        "今天天气真不错啊 我们一起出去走走吧 你觉得怎么样呢",
        "Project Gutenberg has books. They start at 10:00 --> or so.",
    ],
)
def test_prose_is_left_as_it_is(text):
    assert not [finding for finding in corpus_of(text).findings if finding.rule]


def test_the_other_columns_of_text_are_offered_and_any_can_be_chosen():
    table = "title,plot,stars\nOwl news,Bats eat moths,1\nMore news,Moths flee,2\nlone\n"
    corpus = corpus_of(table, name="films.csv")
    assert sentences_of(corpus) == SAID
    assert corpus.findings[0].other_columns == ("title",)
    assert "lacking that column: 1" in str(corpus.findings[1].message)
    assert read(table, column="TITLE")[0] == read(table, column=1)[0] == ("owl", "news")
    with pytest.raises(InputError, match="title · plot · stars"):
        read(table, column="text")


def test_a_file_named_as_a_table_may_have_one_column_or_lack_its_quotes():
    assert read('review\n"Bats eat\nmoths"\nMoths, flee', name="a.csv") == SAID
    assert read("text,stars\nBats, eat,moths,5\nMoths flee,1", name="a.csv") == SAID
    assert read("tea\tmilk\nrice\tfish", name="baskets.tsv", lines=True) == (
        ("tea", "milk"),
        ("rice", "fish"),
    )


def test_an_archives_texts_are_read_in_turn_and_the_rest_is_named():
    corpus = corpus_of(
        zipped({"README": "about", "a.txt": "Bats eat moths", "c.png": b"\x89PNG\0\0", "b": "Moths flee"})
    )
    assert (
        read(zipped({"a.html": "<p>Bats eat moths<p>Moths flee", "a_files/x.css": "p { color: red }"}))
        == SAID
    )
    assert sentences_of(corpus) == SAID
    assert "2 (README · c.png)" in str(corpus.findings[1].message)
    with pytest.raises(InputError, match=r"b\.txt: The file is not utf-8") as refusal:
        read(zipped({"a.txt": "Bats", "b.txt": "café noir".encode("cp1252")}))
    assert is_undecodable(refusal.value)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read(zipped({"a.txt": "Bats", "b.txt": "moth " * 200_001}), limit=1_000_000)


def test_a_text_that_is_cut_into_words_keeps_them():
    text = "林小雨 研究 词嵌入 ， 也 用 GPU\n他 学习 卷积网络。"
    assert read(text) == (("林小雨", "研究", "词嵌入", "也", "用", "gpu"), ("他", "学习", "卷积网络"))
    assert "林小雨" not in corpus_of(text, without=["spaced"]).words


def test_turkish_capitals_become_their_own_small_letters():
    assert read("İyi ışık. Işık iyi. IŞIK I\u0307YI\u0307") == (
        ("iyi", "ışık"),
        ("ışık", "iyi"),
        ("ışık", "iyi"),
    )
    assert read("I saw İzmir") == (("i", "saw", "izmir"),)


def test_japanese_readings_and_notes_are_left_out_wherever_a_block_ends():
    line, rule = "｜犬《いぬ》が［＃「犬が」に傍点］山《やま》にいる。", "-" * 50
    book = f"題\n{rule}\n【テキスト中に現れる記号について】\n《》：ルビ\n{rule}\n"
    book += f"{line * 3_000}\n底本：「全集」\n入力：者"
    with mock.patch("cbow_core.io.text.BLOCK_BYTES", 1_001):
        assert read(book) == read("犬が山にいる。" * 3_000)
    assert read("<html><ruby>犬<rp>(<rt>いぬ<rp>)</ruby>がいる") == read("犬がいる")


def test_the_account_shows_what_no_rule_knows():
    lines = list(map(str, account(corpus_of("owl 1 2\n\nowl 3 " + "x" * 101), min_count=2)))
    assert lines[:2] == ["First sentences: owl · 1 · 2  |  owl · 3", "Commonest words: owl · 1 · 2 · 3"]
    assert (
        "length: 1" in lines[2]
        and "60% of the words are numbers" in lines[3]
        and lines[4] == "3 words occur fewer than 2 times, and get no vector. They are 60.0% of the text."
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("The/DT owl/NN hunts/VBZ ./.", "tags, as in “The/DT”"),
        ("Owls hunt at mid-\nnight.", "“mid- night”, counts as two words"),
        ("owls hunt\nbats fly\nmoths flee", "--lines"),
    ],
)
def test_a_layout_that_no_rule_reads_is_named(text, cause):
    (finding,) = corpus_of(text).findings
    assert cause in str(finding.message)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Owls and/or bats hunt\nat night, and moths\nflee -\nfast.", {}),
        ("owls hunt\nbats fly\nmoths flee", {"lines": True}),
        ("text\nowls hunt\nbats fly\nmoths flee", {"name": "a.csv"}),
        ("The/DT owl/NN", {"tokenizer": "spaces"}),
    ],
)
def test_no_notice_is_given_where_it_would_be_untrue(text, options):
    assert all(finding.rule for finding in corpus_of(text, **options).findings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# text = Owls hunt\n1\tOwls\towl\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\thunt\thunt\tVERB", "CoNLL-U"),
        ('[{"text": "Owls hunt"}, {"te', "JSON"),
        ('{"text": {"0": "Owls hunt"}}', "JSON"),
    ],
)
def test_a_format_that_is_not_read_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
    assert read(text, without="table")


LINES = st.lists(
    st.lists(st.sampled_from(["owl", "é", "a,b", '"so"', "x;y", "<", "&", "12", "NOTE"]), max_size=4),
    min_size=1,
    max_size=4,
).map(lambda lines: [" ".join(["the", "bat", *words]) for words in lines])


@given(LINES, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
def test_any_lines_come_back_from_each_wrapping(lines, separator, quoting):
    csv.writer(table := io.StringIO(), delimiter=separator, quoting=quoting).writerows(
        [("id", "text"), *enumerate(lines)]
    )
    cues = [f"{n}\n00:00:01.000 --> 00:00:02.000\n{html.escape(line)}\n\n" for n, line in enumerate(lines)]
    page = "<html>" + "".join(f"<p class='a>b'>{html.escape(line)}" for line in lines)
    expected = read("\n\n".join(lines), without="all")
    for text in (
        table.getvalue(),
        "".join(cues),
        "WEBVTT\n\n" + "".join(cues),
        page,
        BOOK.format("\n\n".join(lines)),
    ):
        assert read(text) == expected, text


PIECES = [
    *',;\t"<>&\n\n 猫の《》｜ı',
    "owl bat",
    "text",
    "1",
    "<html>",
    "<![",
    "<rt>",
    "WEBVTT",
    "0:01 --> 0:02",
    BOOK,
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=15).map("".join),
    st.sampled_from(["", "a.csv", "a.html"]),
    st.sampled_from([None, "2"]),
)
def test_any_mixture_gives_a_corpus_or_a_refusal(text, name, column):
    try:
        corpus = corpus_of(text, name=name, column=column)
    except InputError:
        return
    assert all(corpus.words) and all(map(str, account(corpus)))
