from cbow_core.corpus.jobs import Source
from cbow_core.corpus.settings import Settings
from cbow_ui.real_text import account, views
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.real_text.result import about, from_training
from cbow_ui.shell.state import Workspace
from tests.corpus.support import trained_sample
from tests.ui.shapes import misfits


def test_unknown_words_do_not_cost_the_map_the_rest():
    chosen = ["zq1", "zq2", "zq3", "zq4", "king", "tea"]
    *warnings, chart, _ = views._map(Workspace(), trained_sample().space, views._Mapping(chosen))
    assert "zq1" in warnings[0]["text"].render("en")
    assert "zq2 · zq3 · zq4" in warnings[1]["text"].render("en")
    assert "king" in str(chart)
    assert "queen" not in str(chart)


def test_the_account_has_the_shape_that_its_script_declares(tmp_path):
    source = Source(b"title,text\nowl news,owls hunt mice\nbat news,bats eat moths")
    result = from_training(source, Settings(epochs=1), about(source, "file"))
    content = account.content(CorpusState(), result, result.trained)
    assert [offer["manner"]["column"] for offer in content["remarks"][0]["offers"]] == ["title", None]
    assert not misfits(tmp_path, ("real_text/account.js", "Account", content))
