"""`cbow mark`"""

import re
from pathlib import Path
from typing import Annotated

import typer

from cbow_core.base import files
from cbow_core.base.messages import InputError, msg
from cbow_core.cli.shared import Encoding, language
from cbow_core.io import decode


def command(
    hand_ins: Annotated[list[Path], typer.Argument(help="Hand-ins: files, folders or zips.")],
    out: Annotated[
        Path,
        typer.Option(help="A .csv or .xlsx gradebook; or a folder or .zip for both, with feedback pages."),
    ],
    against: Annotated[
        Path | None, typer.Option(help="The set that was issued. Without it, each sheet's number is used.")
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(help="A class list, whose rows and columns the gradebook keeps.")
    ] = None,
    shared: Annotated[bool, typer.Option("--shared", help="The class was meant to share sheets.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Mark a class's hand-ins. A file that cannot be marked gets a row that says why."""
    from cbow_core.io.saving import save  # the other commands start sooner
    from cbow_core.marking import feedback, submissions, summary
    from cbow_core.marking.classes import mark_class
    from cbow_core.marking.roster import MOST_BYTES, read_roster

    decode(b"", encoding)  # refuses an unknown encoding once, instead of in every row
    suffix, place = out.suffix.lower(), out.resolve()
    if suffix not in (*feedback.GRADEBOOKS, ".zip", "") and not out.is_dir():
        raise InputError(msg("--out takes a .csv, .xlsx or .zip file, or a folder."))

    def is_written(path: Path) -> bool:
        """By this run, or by an earlier one."""
        path = path.resolve()
        inside = path.relative_to(place).as_posix() if path.is_relative_to(place) else ""
        return (path == place and not path.is_dir()) or bool(re.fullmatch(feedback.FILES_OF_RESULTS, inside))

    if any(is_written(each) for each in (*hand_ins, against, roster) if each):
        raise InputError(msg("--out names a file that is to be read. Choose another name."))

    def is_no_hand_in(path: Path) -> bool:
        return is_written(path) or bool(roster and path.resolve() == roster.resolve())

    listed = None
    if roster:
        data = files.read_bytes(roster, MOST_BYTES)
        listed = read_roster(data, submissions.own_encoding(data, encoding))
    issued = submissions.read_issued(submissions.from_paths([against]), encoding) if against else None
    papers = mark_class(
        submissions.from_paths(hand_ins, is_no_hand_in, encoding), issued, listed, shared, encoding
    )
    if write := feedback.GRADEBOOKS.get(suffix):
        with files.replacing(out) as file:
            file.write(write(papers, listed, language()))
    else:
        save(feedback.results(papers, listed, language()), out, feedback.FILES_OF_RESULTS)

    lines = [summary.overview(papers).render(language())]
    for stage in summary.first_mistakes(papers):
        lines.append(f"{stage.students:4}  {stage.title.render(language())}")
        lines += [f"{count:8}  {why.render(language())}" for why, count in stage.causes]
    lines += [f"{paper.file}: {paper.note(language())}" for paper in papers if paper.notes]
    lines += [problem.render(language()) for problem in (listed.problems if listed else ())]
    print(*lines, out, sep="\n")
