"""A published hand calculation with mistakes in it, to try the checker on."""

from cbow_core.base.messages import msg

PRESET = "ziran-yuyan-chuli"
CREDIT = msg("These are the numbers printed in a Chinese tutorial on working CBOW by hand.")
ANSWERS = {
    "h": ["0.25", "0.45"],
    "u": ["0.23", "0.08", "0.46"],
    "p": ["0.30", "0.24", "0.46"],
    "error": ["0.30", "-0.76", "0.46"],
}
