"""How the text or the vector file was read, and one click to read a text otherwise."""

from typing import Any

from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.corpus import account
from cbow_core.corpus.formats.log import Finding
from cbow_core.corpus.trained import Trained
from cbow_core.lesson.text import Tokenizer
from cbow_ui.real_text.corpus_state import CorpusState, ReadOptions
from cbow_ui.real_text.result import Result
from cbow_ui.shell import bridge, figures, resources
from cbow_ui.shell.state import Workspace

_OTHER_TOKENIZER: dict[Tokenizer, tuple[Message, Tokenizer]] = {
    "words": (msg("Cut only at spaces"), "spaces"),
    "spaces": (msg("Cut into lower-case words"), "words"),
}


def show(work: Workspace, state: CorpusState, result: Result) -> None:
    if result.notes:
        figures.draw(work, "vector-notes", *(figures.note(note, "warning") for note in result.notes))
    if result.trained and result.about.origin != "sample":
        bridge.show(work, "real_text/account", content(state, result, result.trained))


def content(state: CorpusState, result: Result, trained: Trained) -> dict[str, Any]:
    corpus, tokenizer = trained.corpus, result.about.tokenizer
    applied = [each.rule for each in corpus.findings if each.applied]
    without = [each.rule for each in corpus.findings if each.rule and each.rule not in applied]
    now = {"without": without, "column": result.about.column, "tokenizer": tokenizer}

    def offer(label: Message, **changes: object) -> dict[str, Any]:
        return {"label": label, "options": now | changes}

    def offers(finding: Finding) -> list[dict[str, Any]]:
        if (rule := finding.rule) is None:
            return []
        if not finding.applied:
            return [offer(msg("Switch it on"), without=[each for each in without if each != rule])]
        columns = [
            offer(msg("Take “{column}”", column=excerpt(name, 20)), column=name)
            for name in finding.other_columns
        ]
        return [*columns, offer(msg("Switch this off"), without=[*without, rule])]

    label, other = _OTHER_TOKENIZER[tokenizer]
    remarks = [{"text": each.message, "offers": offers(each)} for each in corpus.findings]
    remarks += [{"text": each, "offers": []} for each in account.too_rare(corpus, trained.settings.min_count)]
    return {
        "sentences": account.first_sentences(corpus),
        "commonest": {"text": account.commonest(corpus), "offers": [offer(label, tokenizer=other)]},
        "remarks": remarks,
        # The offers are for this text, and not for one that has been given since.
        "canChoose": not state.job and state.holds_text_of(result),
    }


@bridge.action
def read_text_otherwise(
    work: Workspace, without: list[str], column: str | None, tokenizer: Tokenizer
) -> None:
    state = resources.page_jobs(work, CorpusState)
    if state.result and state.holds_text_of(state.result) and not state.job:
        state.read_options[state.origin] = ReadOptions(column, tuple(sorted(without)), tokenizer)
        state.train()
