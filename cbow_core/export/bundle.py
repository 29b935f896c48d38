"""The browser's modules and styles as one script, for the app, the offline files and the notebook alike.

This is the only file of the core that reads cbow_ui/web. That folder is data which the two packages share:
it is read as text, and no Python of the app is imported.
"""

import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from jinja2.utils import htmlsafe_json_dumps

WEB_FOLDER = Path(__file__).parents[2] / "cbow_ui" / "web"

_RELATIVE_PATH = re.compile(r"""(\b(?:from |import |import\(\s*|import\.meta\.resolve\(\s*)["`])(\.[^"`]+)""")
# A string of ours that runs over several lines must not depend on its indents.
_COMMENT_OR_INDENT = re.compile(r"^ *(//.*$|/\*(?s:((?!\*/).)*)\*/$)?", re.MULTILINE)

# An import map gives each file an address that holds its text, so the browser itself links the modules,
# and runs each only when it is first imported.
_INSTALL = """{
  const entry = ([name, text]) => {
    const [type, label] = name.endsWith(".css") ? ["css", ""] : ["javascript", `\\n//# sourceURL=${name}`];
    return [name, `data:text/${type};charset=utf-8,${encodeURIComponent(text + label)}`];
  };
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.textContent = JSON.stringify({ imports: Object.fromEntries(Object.entries(FILES).map(entry)) });
  document.head.append(map);
}"""


def all_files() -> list[str]:
    paths = (path for path in WEB_FOLDER.rglob("*") if path.suffix in (".js", ".css"))
    return sorted(path.relative_to(WEB_FOLDER).as_posix() for path in paths)


def source(name: str) -> str:
    """A file without its comments and indents. Its lines keep their numbers."""
    text = (WEB_FOLDER / name).read_text(encoding="utf-8")
    return _COMMENT_OR_INDENT.sub(lambda found: "\n" * found[0].count("\n"), text)


def script(names: Iterable[str]) -> str:
    """Once this has run, a page can import "lab/NAME" for these files and for all that they import.

    It must run before the page loads its first module.
    """
    files: dict[str, str] = {}

    def add(name: str) -> str:
        key, folder = f"lab/{name}", posixpath.dirname(name)
        # A path with a variable in it names no one file.
        if key not in files and "${" not in name:
            files[key] = ""
            files[key] = _RELATIVE_PATH.sub(
                lambda found: found[1] + add(posixpath.normpath(posixpath.join(folder, found[2]))),
                source(name),
            )
        return key

    for name in names:
        add(name)
    return _INSTALL.replace("FILES", htmlsafe_json_dumps(files, ensure_ascii=False))
