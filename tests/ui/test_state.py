import json
import tomllib

import numpy as np
import pytest
from streamlit import config

from cbow_core import Lesson, step, train
from cbow_core.base import files, limits
from cbow_core.base.messages import InputError
from cbow_core.export.packing import as_json
from cbow_core.export.sheet.content import sheet_content, stages_content
from cbow_core.lesson.presets import FIRST, PRESETS
from cbow_core.matrices import with_matrices
from cbow_ui.controls.examples import example_content
from cbow_ui.controls.settings import SETTINGS
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge, history
from cbow_ui.shell.snapshot import SETTING_KEYS
from cbow_ui.shell.state import Workspace
from tests.support import ROOT, VARIANTS, variant_id

TEXT = "The cat drinks milk. The dog drinks water. A cat chases a mouse. A dog chases a ball."


def test_actions_that_are_sent_again_are_done_once_and_in_order(tab):
    typed = tab.action("set_weight", name="w_in", at=[0, 0], text="0.2")
    nudge = tab.action("nudge_weight", name="w_in", at=[0, 0], by=0.1)
    bridge.carry_out(tab.work, [typed, nudge])
    bridge.carry_out(tab.work, [typed, nudge, tab.action("set_number", key="dim", text="x")])
    assert tab.lesson.w_in[0][0] == 0.3
    assert "“x”" in str(tab.work.problem)
    assert (len(tab.work.history.past), tab.work.refused) == (2, (3,))


def test_a_reload_does_the_unsent_actions_but_not_those_already_stored(tab):
    stored = tab.action("nudge_weight", name="w_in", at=[0, 0], by=1)
    bridge.carry_out(tab.work, [stored])
    tab.hear()
    tab.greet([stored, tab.action("nudge_weight", name="w_in", at=[0, 0], by=10)])
    assert tab.lesson.w_in[0][0] == 11.1


def test_going_back_to_the_starting_weights_keeps_the_text_and_the_rate(tab):
    tab.do("apply_update").do("set_text", text="love learning often")
    tab.do("set_number", key="learning_rate", text="0.3").do("apply_update").do("restore_starting_weights")
    assert (tab.lesson.text, tab.lesson.learning_rate) == ("love learning often", 0.3)
    assert [row[:2] for row in tab.lesson.w_out] == [(0.1, 0.3), (0.5, 0.6)]
    assert tab.lesson.w_in[1] == (0.6, 0.9)
    assert not tab.bar["can"]["restore"]


def test_the_starting_weights_are_those_typed_before_training_however_long_ago(tab, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 4)
    tab.type(9)
    for _ in range(6):
        tab.do("apply_update").do("next_example", after_update=True)
    assert len(tab.work.history.past) == 4
    start = FIRST.lesson.replace(w_in=[[9, 0.3], [0.4, 0.2], [0.6, 0.9]])
    assert tab.reload().do("restore_starting_weights").lesson == start


def test_apply_stays_on_the_example_and_with_next_it_makes_the_training_run(tab):
    tab.work.open(lesson := Lesson(text=TEXT, objective="negative_sampling", batch=4))
    for _ in range(5):
        before = tab.lesson
        assert tab.do("apply_update").lesson.replace(**before.weights) == before
        tab.do("next_example", after_update=True)
    np.testing.assert_allclose(tab.lesson.w_in, train(lesson, 1).trained.w_in)


def test_at_the_largest_size_an_edit_is_stored_as_a_change(tab):
    tab.work.open(Lesson(text=" ".join(f"w{n}" for n in range(500)), dim=100))
    start = tab.lesson
    tab.hear()
    for number in range(25):
        assert tab.type(number + 2, at=(number, 7)).hear() < 5_000
    tab.reload()
    for _ in range(25):
        tab.do("undo")
    assert tab.lesson == start


def test_typing_over_a_preset_drops_only_the_conventions_that_it_chose(tab):
    tab.do("set_text", text=TEXT)
    assert tab.bar["alsoChanged"] == (
        "Rule for first and last words is now “Shorten the window”. New words got random weights."
    )
    assert len(tab.do("set_number", key="window", text="2").lesson.all_examples) == 18

    tab.work.open(PRESETS["royals"].lesson)
    tab.do("set_setting", key="edges", value="wrap").do("set_setting", key="seed", value=1)
    king = tab.lesson.w_in[1]
    tab.do("set_text", text="the king rules")
    assert (tab.lesson.edges, tab.lesson.seed, tab.lesson.init) == ("wrap", 1, "tidy")
    assert tab.lesson.w_in[1] == king


def test_the_news_of_a_change_does_not_follow_to_another_page(tab):
    tab.work.enter_page("walkthrough")
    tab.do("set_text", text=TEXT).work.enter_page("walkthrough")
    assert "New words got random weights." in tab.bar["alsoChanged"]
    for page in ("training", "walkthrough"):
        tab.work.enter_page(page)
        assert tab.bar["alsoChanged"] is None


def test_every_unusual_setting_shows_and_can_be_cleared(tab):
    assert set(SETTINGS) == set(SETTING_KEYS) - {"version"}
    usual = Lesson(text="b a c", objective="negative_sampling")
    unusual = {"edges": "wrap", "boundaries": "none", "tokenizer": "spaces", "init": "small", "seed": 3}
    unusual |= {"combine": "sum", "context_gradient": "whole", "biases": "both", "activation": "relu"}
    unusual |= {"batch": 2, "negative": 1, "vocabulary": ("a", "b", "c")}
    for key, value in unusual.items():
        tab.work.open(usual)
        assert [chip["key"] for chip in tab.do("set_setting", key=key, value=value).bar["unusual"]] == [key]
        assert tab.do("set_setting", key=key, value=None).lesson == usual


def test_a_typed_vocabulary_keeps_its_order_when_the_text_is_mended(tab):
    tab.work.open(Lesson(text="a b c", vocabulary=["c", "a", "zebra", "b"]))
    assert tab.do("set_text", text="a d b c").lesson.vocabulary == ("c", "a", "b", "d")
    assert "Vocabulary is now “c a b d”" in tab.bar["alsoChanged"]


def test_a_bias_is_said_to_be_added_or_removed_and_not_to_have_changed(tab):
    assert (
        tab.do("set_setting", key="biases", value="output").bar["alsoChanged"]
        == "The model has new weights: b_out."
    )
    assert "weights were removed" in tab.do("set_setting", key="biases", value="none").bar["alsoChanged"]


def test_an_upload_says_what_else_it_changed_and_loses_none_of_it(tab):
    tab.work.commit(with_matrices(tab.lesson, {"w_in": b"7\n8\n9\n"}), asked=["w_in"])
    assert tab.bar["alsoChanged"] == "Dimension is now “1”. Some weights were removed. Undo brings them back."
    tab.do("set_number", key="dim", text="2")
    assert (tab.lesson.w_in, tab.lesson.w_out) == (((7, 0.3), (8, 0.2), (9, 0.9)), FIRST.lesson.w_out)


def test_a_course_is_one_change_and_outlives_a_new_text(tab):
    tab.do("choose_course", name="deeplearning-ai").do("set_text", text=TEXT).reload()
    assert (tab.lesson.activation, tab.lesson.edges, tab.work.course) == ("relu", "skip", "deeplearning-ai")
    assert not tab.bar["model"]["myCourse"]["departs"]
    assert tab.do("undo").do("undo").lesson == FIRST.lesson


def test_each_example_keeps_its_own_answers_and_a_mended_text_keeps_those_in_view(tab):
    def answer(text):
        return tab.do("set_answer", name="loss", at=[], text=text)

    tab.do("set_text", text=TEXT)
    assert answer("1").do("move_example", by=1).work.now.answers == {}
    assert answer("2").reload().do("move_example", by=-1).work.now.answers == {"loss": {"": "1"}}
    assert tab.do("next_example", after_update=False).work.now.answers == {"loss": {"": "2"}}
    assert tab.do("undo").do("set_text", text="A " + TEXT).work.now.answers == {"loss": {"": "1"}}


def test_a_change_of_seed_says_that_the_weights_went(tab):
    assert "All the weights are new" in tab.type(9).do("set_setting", key="seed", value=5).bar["alsoChanged"]
    assert "All the weights are new" not in tab.do("set_number", key="dim", text="3").bar["alsoChanged"]


def test_a_square_matrix_is_read_as_it_is_shown_unless_its_labels_say_otherwise():
    lesson = Lesson(text="a b")
    assert with_matrices(lesson, {"w_in": b"5;6\n7;8"}, turned=["w_in"]).w_in == ((5, 7), (6, 8))
    assert with_matrices(lesson, {"w_in": b"a,5,6\nb,7,8"}, turned=["w_in"]).w_in == ((5, 6), (7, 8))


def test_an_example_at_a_sentences_edge_reads_in_order(tab):
    tab.work.open(Lesson(text="The cat drinks", window=2))
    befores = [
        example_content(tab.do("pick_example", position=n).work)["example"]["before"] for n in range(3)
    ]
    assert befores == [0, 1, 2]


def test_a_saved_file_is_never_larger_than_one_that_opens(monkeypatch):
    content = {"rows": np.ones((5, 5), int).tolist(), "word": "máy"}
    readable = json.dumps(content, indent=2)
    assert files.openable_json(readable) == readable
    monkeypatch.setattr(limits, "JSON_BYTES", 100)
    assert len(files.openable_json(readable).encode()) <= 100
    assert json.loads(files.openable_json(readable)) == content
    monkeypatch.setattr(limits, "JSON_BYTES", 50)
    with pytest.raises(InputError, match="too large to open again"):
        files.openable_json(readable)


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_the_sheet_is_strict_json_at_the_largest_weights(variant):
    viewing, lesson = sheet.viewing(Workspace()), Lesson(text="a b c", position=1, dim=1, **variant)
    trace = step(lesson.replace(w_in=[[1e6]] * 3, w_out=[[1e6, -1e6, 0][: len(lesson.outputs)]]))
    content = sheet_content(trace, viewing) | stages_content(trace, viewing)
    tables = json.loads(as_json(content, "en"))["tables"]
    assert "> 1e308" not in tables["loss"]["text"] + tables["p"]["text"] + tables["w_in_new"]["text"]


def test_streamlit_still_has_the_settings_that_the_app_relies_on():
    """Some are hidden options, which Streamlit would ignore in silence if it dropped them."""
    settings = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert settings["runner"]["postScriptGC"] is False
    assert (settings["server"]["address"], settings["browser"]["gatherUsageStats"]) == ("localhost", False)
    for section in ("runner", "server", "browser", "client"):
        assert {f"{section}.{key}" for key in settings[section]} <= config.get_config_options().keys()


@pytest.mark.parametrize(
    ("window", "text", "target"),
    [(1, "a b c d", "b"), (2, "a b. c d e f g h", "e"), (3, "a b. c d e", "c")],
)
def test_an_own_text_opens_on_its_first_full_window_or_else_on_its_fullest(tab, window, text, target):
    tab.work.open(Lesson(text="x y z", window=window))
    assert tab.lesson.example.target == "x"
    assert tab.do("set_text", text=text).lesson.example.target == target


def test_the_models_menu_takes_typed_settings_and_refuses_bad_ones(tab):
    tab.do("set_setting", key="objective", value="hierarchical_softmax")
    assert tab.bar["model"]["name"] == ["CBOW", "Hierarchical softmax"]
    tab.do("set_vocabulary", key="vocabulary", text="love, i, learning")
    tab.do("set_codes", key="codes", text="i=0 love=10 learning=11").do(
        "set_decimals", key="decimals", text="2"
    )
    assert (tab.lesson.word_codes, tab.work.decimals) == (("10", "0", "11"), 2)
    assert "not a code" in str(tab.do("set_codes", key="codes", text="010").work.problem)
    assert "whole number" in str(tab.do("set_decimals", key="decimals", text="2.5").work.problem)
    assert tab.do("set_order", key="order", value="alphabetical").lesson.vocabulary == (
        "i",
        "learning",
        "love",
    )


def test_a_link_is_offered_only_until_the_next_change(tab):
    assert "lesson=" in tab.do("make_link").bar["sharing"]["link"]["address"]
    assert tab.type(3).bar["sharing"]["link"] is None


def test_counting_offers_only_the_settings_that_it_uses(tab):
    tab.work.page = "counting"
    keys = [control["key"] for section in tab.bar["model"]["sections"] for control in section["controls"]]
    assert keys == ["boundaries", "tokenizer", "order", "vocabulary", "decimals"]
    assert (tab.bar["model"]["name"], tab.bar["unusual"]) == (["Counting"], [])
