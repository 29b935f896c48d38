"""word2vec worked by hand. The names listed here are the Python face; see docs/scripting.md."""

from cbow_core.base import notebook as _notebook
from cbow_core.base.messages import InputError
from cbow_core.calc.calculation import Calculation as _Calculation
from cbow_core.checking.checker import check
from cbow_core.checking.report import Report as _Report
from cbow_core.corpus.embedding import embed
from cbow_core.lesson import Example, Lesson
from cbow_core.lesson.presets import preset
from cbow_core.models.methods import calculate as step
from cbow_core.models.word2vec.trace import Trace
from cbow_core.training.run import Run, train
from cbow_core.vectors.space import WordSpace as _WordSpace
from cbow_core.vectors.vectors import Vectors, load_vectors

__all__ = [
    "Example", "InputError", "Lesson", "Run", "Trace", "Vectors",
    "check", "embed", "load_vectors", "preset", "step", "train",
]  # fmt: skip

# What draws each value is slow to import, and only a notebook needs it.


@_notebook.as_html.register
def _(calculation: _Calculation) -> str:
    from cbow_core.export.notebook import of_calculation

    return of_calculation(calculation)


@_notebook.as_html.register
def _(run: Run) -> str:
    from cbow_core.plots.offline import for_notebook

    return for_notebook(run)


@_notebook.as_html.register
def _(report: _Report) -> str:
    from cbow_core.checking.marked_sheet import marked_step
    from cbow_core.export.notebook import output

    return output(marked_step(report))


@_notebook.as_figure.register
def _(run: Run, kind: str) -> object:
    from cbow_core.plots.runs import run_figure

    return run_figure(run, kind)


@_notebook.as_figure.register
def _(space: _WordSpace, colours: dict[int, str]) -> object:
    from cbow_core.plots.words import word_map
    from cbow_core.vectors.projection import fit_projection

    return word_map(space, colours, fit_projection(space.unit[list(colours)])).figure()
