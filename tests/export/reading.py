"""Reading exported files back."""

from html.parser import HTMLParser


class Page(HTMLParser):
    """The tags of a page, and the texts of each table's header and data cells."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.tables, self.text, self.cell = set(), set(), [], "", None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(dict(attributes))
        if tag == "table":
            self.tables.append({"name": dict(attributes).get("data-quantity"), "th": [], "td": []})
        self.cell = self.tables[-1][tag] if tag in ("th", "td") else None

    def handle_endtag(self, tag):
        self.cell = None

    def handle_data(self, data):
        self.text += data
        if self.cell is not None:
            self.cell.append(data)

    def cells(self, name, tag="td"):
        return [text for table in self.tables if table["name"] == name for text in table[tag]]


def cells_of(book, name):
    ((sheet, cell_range),) = book.defined_names[f"cbow_{name}"].destinations
    found = book[sheet][cell_range]
    return [cell for row in found for cell in row] if isinstance(found, tuple) else [found]


def values_of(book, name):
    return [cell.value for cell in cells_of(book, name)]
