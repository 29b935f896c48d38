"""Numbers as people type them and as the product shows them."""

import math
import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from cbow_core.base import limits
from cbow_core.base.messages import InputError, excerpt, msg

Array = NDArray[np.float64]
DEFAULT_DECIMALS = 4
MINUS = "−"

_DECIMAL = r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?")
_SPACED_SIGN = re.compile(r"^([+-])\s+")
# NFKC would turn 10² into 102 and 1½ into 11/2, so only full-width forms are folded.
_NARROW = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(ord("！"), ord("～") + 1)}
_TO_ASCII = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "⁄": "/", ",": ".", "。": "."})


def plain_numeral(text: str) -> str:
    """One spelling for a typed number: `−0,5` and `－０.５` both become `-0.5`."""
    return _SPACED_SIGN.sub(r"\1", text.strip().translate(_NARROW).translate(_TO_ASCII).lower())


def parse_number(text: str) -> float:
    """Read a finite number: `0.5`, `0,5`, `−0.3`, `1e-2` or `1/3`."""
    match = _NUMBER.fullmatch(plain_numeral(text)) if len(text) < 400 else None
    if match:
        numerator, denominator = float(match[1]), float(match[2] or 1)
        if denominator and math.isfinite(numerator / denominator):
            return numerator / denominator
    raise InputError(
        msg("“{text}” is not a finite number. Type one such as 0.5, −0.3, 1e-2 or 1/3.", text=excerpt(text))
    )


def format_number(value: float, decimals: int = DEFAULT_DECIMALS, *, tiny_matters: bool = True) -> str:
    """The one place where a number is rounded.

    A value that needs fewer decimals drops its zeros (0.35), a rounded one keeps them (0.3130),
    and one too small for the last decimal takes an exponent (2.5e−5), where that matters.
    """
    if value == 0:
        return "0"
    if not math.isfinite(value):
        # Only an overflow gives +inf. The logarithm of 0, and a masked score, are truly −∞.
        return "NaN" if math.isnan(value) else "> 1e308" if value > 0 else f"{MINUS}∞"
    size = abs(value)
    if (tiny_matters and size < 0.99999 * 10.0**-decimals) or size >= 1e9:
        mantissa, exponent = f"{value:.{max(decimals - 2, 1)}e}".split("e")
        text = f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
    else:
        # Binary holds 0.465 as 0.46499…; the nudge rounds such ties up, as a person does.
        text = f"{value * (1 + 4e-15):z.{decimals}f}"
        if decimals and text[-1] == "0" and abs(float(text) - value) <= 1e-14 * size:
            text = text.rstrip("0").rstrip(".")
    return text.replace("-", MINUS)


def decimals_to_show(change: float, decimals: int) -> int:
    """The given decimals, or more where a change of this size would be rounded away."""
    if change == 0 or abs(change) >= 10.0**-decimals:
        return decimals
    return min(1 - math.floor(math.log10(abs(change))), limits.DECIMALS)
