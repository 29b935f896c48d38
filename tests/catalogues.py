"""The messages in the source. Run as a module, it brings each language's catalogue in line with them."""

from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from cbow_core.base.messages import LANGUAGES, LOCALE_FOLDER
from tests.support import ROOT

TRANSLATED = [language for language in LANGUAGES if language != "en"]
PYTHON = ("app.py", "pages/*.py", "cbow_*/**/*.py")
SOURCES = dict.fromkeys(PYTHON, ("python", "msg")) | {"cbow_ui/web/**/*.js": ("javascript", "t")}


@cache
def source_messages():
    template = Catalog()
    for pattern, (method, keyword) in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            for _, text, _, _ in extract_from_file(
                method, path, {keyword: None}, options={"parse_template_string": True}
            ):
                template.add(text, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return template


def read_catalogue(language):
    with (LOCALE_FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file)


def update(language):
    path = LOCALE_FOLDER / f"{language}.po"
    header = "# CBOW Lab. These translations are model-made; see docs/architecture.md."
    catalogue = (
        read_catalogue(language) if path.exists() else Catalog(language, header_comment=header, fuzzy=False)
    )
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    for each in TRANSLATED:
        update(each)
