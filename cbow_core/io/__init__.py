"""A file into text, or into rows of cells. Matrices, answers, class lists, vectors and corpora share this."""

from cbow_core.io.tables import Rows, read_rows, split_rows
from cbow_core.io.text import decode, is_undecodable
from cbow_core.io.workbook import Workbook, is_workbook

__all__ = ["Rows", "Workbook", "decode", "is_undecodable", "is_workbook", "read_rows", "split_rows"]
