"""A calculation as a file; docs/scripting.md describes the formats."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import DEFAULT_DECIMALS
from cbow_core.calc.calculation import Calculation


@dataclass(frozen=True)
class Format:
    title: Message
    suffix: str
    mime: str
    # Imported on first use, with the libraries that only this format needs.
    module: str

    def render(
        self, calculation: Calculation, language: str = "en", decimals: int = DEFAULT_DECIMALS
    ) -> bytes:
        content: str | bytes = import_module(f"{__name__}.{self.module}").render(
            calculation, language, decimals
        )
        return content.encode() if isinstance(content, str) else content


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# Of two with one suffix, a file's name alone means the later.
FORMATS: Mapping[str, Format] = {
    "live": Format(msg("Live sheet that works offline (HTML)"), ".html", "text/html", "live"),
    "html": Format(msg("Web page, ready to print"), ".html", "text/html", "html"),
    "xlsx": Format(msg("Excel workbook with live formulas"), ".xlsx", _XLSX, "workbook"),
    "latex": Format(msg("LaTeX"), ".tex", "application/x-tex", "latex"),
    "markdown": Format(msg("Markdown"), ".md", "text/markdown", "markdown"),
    "table": Format(msg("Plain text"), ".txt", "text/plain", "terminal"),
    "json": Format(msg("JSON at full precision"), ".json", "application/json", "data"),
    "pytorch": Format(msg("PyTorch script"), ".py", "text/x-python", "torch_script"),
    "numpy": Format(msg("NumPy script"), ".py", "text/x-python", "script"),
}
