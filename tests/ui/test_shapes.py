"""Holds what Python really sends to the shape that a view declares in its JSDoc.

TypeScript is slow to start, so it runs once on all the samples. Each is (module, typedef, content).
"""

import json
import subprocess

from cbow_core import Lesson, step, train
from cbow_core.base import jobs
from cbow_core.base.messages import msg
from cbow_core.corpus.jobs import Source
from cbow_core.corpus.settings import Settings
from cbow_core.export.bundle import WEB_FOLDER
from cbow_core.export.packing import as_json
from cbow_core.marking.classes import mark_class
from cbow_core.marking.hand_in import hand_in_file
from cbow_core.marking.submissions import from_uploads
from cbow_core.plots.animation import view_content
from cbow_core.plots.runs import word_views
from cbow_core.vectors.questions import WordSum
from cbow_ui.controls import lesson_bar, work_bar
from cbow_ui.gradients.views import VIEWS, Selection, shown
from cbow_ui.real_text import account
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.real_text.result import about, from_training
from cbow_ui.sheet import walkthrough
from cbow_ui.shell import sync, waiting
from cbow_ui.shell.state import Workspace
from cbow_ui.teach import marks
from cbow_ui.tour import content as tour
from cbow_ui.tour.path import stops
from tests.support import ROOT, program, require
from tests.ui.tabs import Tab
from tests.ui.test_check import on_sheet, page, paste

# Unlike tsc, this checks only the samples, and not the scripts themselves.
CHECK = """
const [ts, file] = [require("typescript"), process.argv[1]];
const { options } = ts.convertCompilerOptionsFromJson(require("./tsconfig.json").compilerOptions);
const host = ts.createCompilerHost(options);
host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors; // as tsc has it
const program = ts.createProgram([file], options, host);
const complaints = ts.getPreEmitDiagnostics(program, program.getSourceFile(file));
console.log(ts.formatDiagnostics(complaints, host));
"""
LESSON = Lesson(text="a b c d", dim=3)


def bars():
    tab = Tab().do("choose_course", name="pytorch").do("set_number", key="dim", text="0")
    yield "controls/work_bar.js", "WorkBar", work_bar.content(tab.work)
    tab.do("run_experiment", name="zeros").do("set_text", text="The cat drinks milk. The dog drinks water.")
    yield "controls/work_bar.js", "WorkBar", work_bar.content(tab.work)
    yield "controls/lesson_bar.js", "LessonBar", lesson_bar.content(tab.work)
    yield "shell/sync.js", "Sync", sync.content(tab.work)
    job = jobs.SERVER.start(msg("Training"), list, 0)
    yield "shell/waiting.js", "Waiting", waiting.content([job], in_corner=True)


def sheets():
    work = Workspace()
    work.open(LESSON.replace(architecture="skipgram", objective="negative_sampling", batch=2))
    yield "sheet/evaluate.js", "Program", walkthrough.content(work, step(work.lesson))["program"]
    checked = page(paste(on_sheet("7-2-check"), "h", "0.7\n1.2"))
    yield "check/panels.js", "Checking", checked["checking"]
    yield "check/panels.js", "Worksheet", checked["worksheet"]
    for name in stops():
        if name != "clusters":
            yield "tour/tour.js", "Tour", tour.content(Tab().do("turn_tour", name=name).work)


def charts():
    for view in word_views(train(LESSON, 1), WordSum(((1, "a"), (-1, "b"), (1, "c")))).values():
        yield "player/embedding.js", "WordsView", view_content(view, "en")
    for name in VIEWS:
        for chart in shown(Workspace(), step(LESSON), Selection(name)).charts:
            yield "plots/plot.js", "Chart", chart
    hand_in = hand_in_file("Student 1", None, LESSON, {"loss": "9"}).encode()
    papers = mark_class(from_uploads([("a.json", hand_in), ("b.json", b"")]))
    yield "teach/class_results.js", "ClassResults", marks.content(Workspace(), papers)


def account_of_a_table():
    source = Source(b"title,text\nowl news,owls hunt mice\nbat news,bats eat moths")
    result = from_training(source, Settings(epochs=1), about(source, "file"))
    return account.content(CorpusState(), result, result.trained)


def test_a_table_offers_its_other_column():
    offers = account_of_a_table()["remarks"][0]["offers"]
    assert [offer["options"]["column"] for offer in offers] == ["title", None]


def test_each_view_is_sent_what_its_script_declares(tmp_path):
    require((ROOT / "node_modules" / "typescript").exists(), "TypeScript")
    samples = [*bars(), *sheets(), *charts(), ("real_text/account.js", "Account", account_of_a_table())]
    samples.append(("plots/plot.js", "Chart", {"kind": "planted"}))
    lines = [
        f"export const sample{number}: import({json.dumps((WEB_FOLDER / module).as_posix())}).{name}"
        f" = {as_json(content, 'en')};"
        for number, (module, name, content) in enumerate(samples)
    ]
    (tmp_path / "samples.ts").write_text("\n".join(lines), encoding="utf-8")
    command = [program("node"), "--input-type=commonjs", "-e", CHECK, tmp_path / "samples.ts"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.stdout.count("error TS") == 1, result.stdout + result.stderr
    assert "planted" in result.stdout
