"""A Lesson as a short piece of text that is safe in a URL: its file, compressed, in base 64."""

import base64
import zlib

from cbow_core.base import limits
from cbow_core.base.messages import InputError, msg
from cbow_core.io import decode
from cbow_core.lesson.lesson import Lesson

LINK_CHARACTERS = 16_000


def pack(lesson: Lesson) -> str:
    compressed = zlib.compress(lesson.model_dump_json(exclude_none=True).encode(), level=1)
    return base64.urlsafe_b64encode(compressed).decode().rstrip("=")


def unpack(packed: str, most_characters: int = LINK_CHARACTERS) -> Lesson:
    too_large = InputError(msg("The link holds more than a lesson may. Ask for the lesson as a file."))
    damaged = InputError(msg("The link is damaged or cut short. Copy all of it, or ask for it again."))
    if len(packed) > most_characters:
        raise too_large
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), limits.JSON_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(content) > limits.JSON_BYTES:
        raise too_large
    if not inflater.eof:
        raise damaged
    return Lesson.from_json(decode(content))
