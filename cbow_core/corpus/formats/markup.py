"""The words of a web page."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

_SUFFIXES = (".html", ".htm", ".xhtml", ".xml")
_OPENING = re.compile(r"\s*(?:<!--.{0,999}?-->\s*)?<(?:!doctype\s|html\b|head\b|body\b|\?xml\s)", re.I | re.S)
_TELLING_TAG = re.compile(r"<(?:/(?:p|div|span|a|li|h\d|td|i|b|em|strong|doc)|br ?/?|p)>", re.I)
_CHARACTERS_A_TAG = 2_000
_HIDDEN = {*"script style title nav footer noscript template svg select rt rp".split()}  # noqa: SIM905
# These may stand inside a word. Any other tag ends one, and those of _BLOCKS end a sentence.
_INLINE = {*"a b i u s em strong span font small big abbr mark ruby rb wbr ins".split()}  # noqa: SIM905
_BLOCKS = re.compile(
    r"p|div|br|hr|h\d|li|[uod]l|d[dt]|t[dhr]|table|blockquote|pre|section|article|aside|head(?:er)?|main"
    r"|body|(?:fig)?caption|center|doc"
)


def is_page(head: str, suffix: str) -> bool:
    return bool(_OPENING.match(head)) or (suffix in _SUFFIXES and "<" in head)


def has_tags(head: str) -> bool:
    """Whether a text has more than a stray one, as pieces of pages do."""
    return len(_TELLING_TAG.findall(head)) >= max(2, len(head) / _CHARACTERS_A_TAG)


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.hidden_by, self.depth = "", 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _HIDDEN and not self.depth:
            self.hidden_by, self.depth = tag, 1
        elif tag == self.hidden_by and self.depth and tag not in ("rt", "rp"):
            self.depth += 1
        self._part(tag)

    def handle_endtag(self, tag: str) -> None:
        # A reading's own end tag may be left out.
        ends_reading = self.hidden_by in ("rt", "rp") and tag in ("rt", "rp", "ruby")
        if self.depth and (tag == self.hidden_by or ends_reading):
            self.depth -= 1
        self._part(tag)

    def _part(self, tag: str) -> None:
        if tag not in _INLINE and tag not in ("rt", "rp"):
            self.pieces.append("\n\n" if _BLOCKS.fullmatch(tag) else " ")

    def handle_data(self, data: str) -> None:
        if not self.depth:
            self.pieces.append(data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """As a browser does, where older Pythons fail on a keyword that they do not know."""
        return self.parse_bogus_comment(i)

    def taken(self) -> str:
        text, self.pieces = "".join(self.pieces), []
        return text


def page_text(blocks: Iterable[str]) -> Iterator[str]:
    parser = _Words()
    for block in blocks:
        parser.feed(block)
        yield parser.taken()
    parser.close()
    yield parser.taken()
