"""Several files that belong together, as a zip or a folder; and a CSV file for a spreadsheet."""

import csv
import io
import re
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from cbow_core.base import files

Cell = str | float | None
_LONGEST_STEM = 55
_STARTS_A_FORMULA = tuple("=+-@＝＋－＠\t\r\n")
# A course site writes these for no grade or a negative one, and must get them back unchanged.
_GRADE = re.compile(r"-(\d+[.,]\d+)?")


def file_name(words: str, suffix: str) -> str:
    """With nothing that a system forbids, and short enough in any script."""
    return re.sub(r'[\\/:*?"<>|.\s]+', " ", words)[:_LONGEST_STEM].strip() + suffix


def zipped(contents: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def save(contents: Mapping[str, bytes], out: Path, replaces: str = "") -> list[Path]:
    """Write a .zip file, or fill a folder. Gives the paths that were written.

    Files of the folder whose names match the pattern `replaces` are an earlier bundle, and are removed.
    """
    if out.suffix.lower() == ".zip":
        out.parent.mkdir(parents=True, exist_ok=True)
        with files.replacing(out) as file:
            file.write(zipped(contents))
        return [out]
    out.mkdir(parents=True, exist_ok=True)
    # Nothing of the earlier bundle is touched until all of this one is on the disk.
    with tempfile.TemporaryDirectory(prefix=".", dir=out) as drafts:
        for number, content in enumerate(contents.values()):
            Path(drafts, str(number)).write_bytes(content)
        for folder in {(out / name).parent for name in contents}:
            folder.mkdir(exist_ok=True)
        for path in [*out.glob("*"), *out.glob("*/*")]:
            if re.fullmatch(replaces, path.relative_to(out).as_posix()):
                path.unlink()
        return [Path(drafts, str(number)).replace(out / name) for number, name in enumerate(contents)]


def csv_file(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """With the byte-order mark that Excel needs, and an apostrophe before text that it would run."""

    def guarded(cell: Cell) -> Cell:
        if isinstance(cell, str) and cell.lstrip(" ").startswith(_STARTS_A_FORMULA):
            return cell if _GRADE.fullmatch(cell) else f"'{cell}"
        return cell

    text = io.StringIO()
    csv.writer(text).writerow(map(guarded, header))
    # In quotes, a semicolon cannot start a new cell in a spreadsheet that parts cells with them.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
