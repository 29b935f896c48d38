"""`cbow mark`"""

from pathlib import Path
from typing import Annotated

import typer

from cbow_core.base import files
from cbow_core.base.messages import InputError, msg
from cbow_core.cli.shared import Encoding, language


def command(
    hand_ins: Annotated[list[Path], typer.Argument(help="Hand-ins: files, folders or zips.")],
    out: Annotated[
        Path,
        typer.Option(help="A .csv or .xlsx gradebook; or a folder or .zip for both, with feedback pages."),
    ],
    against: Annotated[
        Path | None, typer.Option(help="The worksheet set that was issued, to flag changed lessons.")
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Mark a class's hand-ins. A file that cannot be marked gets a row that says why."""
    from cbow_core.export.bundles import save  # the other commands start sooner
    from cbow_core.marking import feedback, slips, submissions
    from cbow_core.marking.papers import mark_class

    files.decode(b"", encoding)  # refuses an unknown encoding once, instead of in every row
    suffix, place = out.suffix.lower(), out.resolve()
    if suffix not in (*feedback.GRADEBOOKS, ".zip", "") and not out.is_dir():
        raise InputError(msg("--out takes a .csv, .xlsx or .zip file, or a folder."))
    if out.is_file() and place in [each.resolve() for each in (*hand_ins, against) if each]:
        raise InputError(msg("--out names a file that is to be read. Choose another name."))

    def is_ours(path: Path) -> bool:
        """What an earlier run wrote among the hand-ins."""
        path, ours = path.resolve(), [place / f"gradebook{each}" for each in feedback.GRADEBOOKS]
        return path in (place, *ours) or (path.parent == place / feedback.FOLDER and path.suffix == ".html")

    issued = submissions.read_issued(submissions.from_paths([against]), encoding) if against else None
    papers = mark_class(submissions.from_paths(hand_ins, leave_out=is_ours), issued, encoding)
    if write := feedback.GRADEBOOKS.get(suffix):
        with files.replacing(out) as file:
            file.write(write(papers, language()))
    else:
        save(feedback.results(papers, language()), out)

    lines = [slips.overview(papers).render(language())]
    for stumble in slips.stumbles(papers):
        lines.append(f"{stumble.students:4}  {stumble.title.render(language())}")
        lines += [f"{count:8}  {why.render(language())}" for why, count in stumble.causes]
    lines += [f"{paper.file}: {paper.note(language())}" for paper in papers if paper.notes]
    print(*lines, out, sep="\n")
