"""Which labels are taken for which, when their examples are held out."""

import json
from collections import defaultdict
from typing import NamedTuple

from sayso.agents.classifier.model import Examples
from sayso.tools.files import memo


class Confusion(NamedTuple):
    label: str
    other: str
    share: float
    """Of the label's examples, the fraction that was taken for the other."""
    example: str


def confusions(examples: Examples) -> list[Confusion]:
    """The worst come first. Either label may be "oos". An example that resembles no label is not counted."""
    made_from = json.dumps(["confusions", examples]).encode()
    if not (kept := memo.recall(made_from)):
        memo.keep(made_from, kept := json.dumps(_cross_validated(examples)).encode())
    return [Confusion(*each) for each in json.loads(kept)]


def _cross_validated(examples: Examples) -> list[Confusion]:
    from sayso.agents.classifier.fitting import Corpus

    corpus = Corpus(examples, None)
    taken = defaultdict(list)
    for part in corpus.held_out():
        scores = part.scores[:, 0]
        # A clear mistake comes first, to serve as the example.
        for at in (-scores.max(axis=1)).argsort(kind="stable"):
            row, guess = part.rows[at], scores[at].argmax()
            if guess != corpus.truth[row] and scores[at, guess] > 0:
                taken[corpus.labels[corpus.truth[row]], corpus.labels[guess]].append(corpus.texts[row])
    found = [Confusion(*pair, len(texts) / len(examples[pair[0]]), texts[0]) for pair, texts in taken.items()]
    return sorted(found, key=lambda each: (-each.share, each))
