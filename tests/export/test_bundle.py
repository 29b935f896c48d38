import json
import os
import re

from cbow_core.export import bundle
from cbow_ui.shell import assets
from tests.support import ROOT


def files_in(script):
    return json.JSONDecoder().raw_decode(script.partition("fromEntries(Object.entries(")[2])[0]


def test_each_kind_of_import_is_followed_and_a_changed_file_changes_the_address(tmp_path, monkeypatch):
    sources = {
        "a/main.js": 'import {\n  b,\n} from "../b/b.js";\nimport "./effect.js";\nimport(`../${name}.js`);',
        "a/effect.js": '// import "./unused.js";\nexport * from "./main.js";\nimport("../b/late.js");',
        "a/unused.js": "",
        "b/b.js": '/** @type {import("./none.js").B} */\nexport const b = "</script>";',
        "b/late.js": "",
    }
    for name, text in sources.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(bundle, "WEB_FOLDER", tmp_path)
    script = bundle.script(["a/main.js"])
    assert "</script" not in script
    assert files_in(script) == {
        "lab/a/main.js": 'import {\nb,\n} from "lab/b/b.js";\nimport "lab/a/effect.js";\n'
        "import(`lab/${name}.js`);",
        "lab/a/effect.js": '\nexport * from "lab/a/main.js";\nimport("lab/b/late.js");',
        "lab/b/b.js": '\nexport const b = "</script>";',
        "lab/b/late.js": "",
    }
    before = assets.modules_version()
    (tmp_path / "b/late.js").write_text("1")
    os.utime(tmp_path / "b/late.js", (1, 1))
    assert assets.modules_version() != before


def test_no_file_needs_an_address_of_its_own():
    unbundled = re.compile(r"import\.meta\.url|@import|url\((?![\"']?(?:data:|#))")
    assert not [name for name in bundle.all_files() if unbundled.search(bundle.source(name))]


def test_one_file_of_the_core_reads_the_apps_folder():
    sources = (ROOT / "cbow_core").rglob("*.py")
    reading = re.compile(r'"cbow_ui"|WEB_FOLDER')
    assert [path.name for path in sources if reading.search(path.read_text("utf-8"))] == ["bundle.py"]
