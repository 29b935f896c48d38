"""What the start of a text shows of its script and its language."""

import re

_HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA = "\u3041-\u30ff"
_THAI_AND_ITS_KIN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
# These set no spaces between words.
UNSPACED = f"[{_THAI_AND_ITS_KIN}{_KANA}{_HAN}]"
READING = re.compile(f"(?<=[^\\s《])《[{_KANA}／″＼ ]{{1,40}}》")

_SAMPLE_CHARACTERS = 20_000
# With the mean length of a run between spaces, up to which the runs are words and not phrases.
_RUNS = (re.compile(f"[{_KANA}{_HAN}]+( *)"), 3.8), (re.compile(f"[{_THAI_AND_ITS_KIN}]+( *)"), 7)
_HIRAGANA = re.compile("[\u3041-\u3096]")


def is_spaced(head: str) -> bool:
    """Whether a text in a script without spaces has been cut into words."""
    sample = head[:_SAMPLE_CHARACTERS]
    for pattern, longest in _RUNS:
        runs = list(pattern.finditer(sample))
        letters = sum(len(run[0]) - len(run[1]) for run in runs)
        spaces = sum(bool(run[1]) for run in runs)
        if spaces >= max(2, len(runs) / 2) and len(sample) / 5 < letters <= longest * len(runs):
            return True
    return False


def has_readings(head: str) -> bool:
    """In Chinese the same marks hold titles, even in kana, so the text around must be Japanese."""
    if not READING.search(head):
        return False
    around = re.sub("《[^《》]*》", "", head)
    return 20 * len(_HIRAGANA.findall(around)) > len(around)


def is_turkish(head: str) -> bool:
    """Only Turkish and its kin have a dotless ı, and it is one of their commonest letters."""
    return 200 * head.count("ı") > len(head)
