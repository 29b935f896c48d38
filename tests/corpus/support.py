import io
from functools import cache

from cbow_core.corpus.reading import END, read_corpus
from cbow_core.corpus.sample import sample_text
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.training import Training


def corpus_of(text, **options):
    return read_corpus(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


def sentences_of(corpus):
    marked = " ".join("\n" if word == END else corpus.words[word] for word in corpus.ids)
    return tuple(tuple(line.strip(" ").split(" ")) for line in marked.split("\n")[:-1])


@cache
def sample_corpus():
    return corpus_of(sample_text())


@cache
def trained_sample(**keys):
    return Training(sample_corpus(), Settings(**keys)).run(snapshots=True)
