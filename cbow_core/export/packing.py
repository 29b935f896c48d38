"""A view of the app as one HTML file that needs no server and no network."""

import json
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from cbow_core.base.messages import Message, catalogue
from cbow_core.export import bundle


def as_json(content: Any, language: str = "en") -> str:
    """Strict JSON, with each Message in it translated."""
    return json.dumps(
        content,
        default=lambda message: Message.render(message, language),
        allow_nan=False,
        ensure_ascii=False,
        separators=(",", ":"),
    )


def packed_page(
    module: str, mount: str, styles: Sequence[str], content: Any, language: str, script: str = ""
) -> str:
    """A page that draws `content` with the function that a module exports as `mount`. `script` runs first."""
    templates = Environment(
        loader=PackageLoader("cbow_core.export"), autoescape=True, undefined=StrictUndefined
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return templates.get_template("packed.html").render(
        language=language,
        styles="".join(map(bundle.source, ["shell/theme.css", *styles])),
        modules=bundle.script(["shell/view.js", "shell/language.js", module]),
        module=module,
        mount=mount,
        script=script,
        catalogue=catalogue(language, ".js"),
        content=json.loads(as_json(content, language)),
    )
