"""Fits the scorers to some of the examples, so that they can be tried on the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve
from scipy.sparse import csr_matrix
from scipy.special import entr
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from sayso.agents.classifier.features import Floats, Integers, balance, fold, terms, views
from sayso.agents.classifier.model import OOS, Examples
from sayso.agents.classifier.scorers import Meaning, Wording, likeness
from sayso.tools.encoder import Encoder

Mask = NDArray[np.bool_]

_FOLDS = 3
_RIDGE = 0.05
_CENTROID = 2.5
_NEUTRAL = -0.25
"""The sum of machine and centroid at which a label is as likely as none."""

_FEW_LABELS = 10
_OPENING_IMPORTANCE = 0.5
_OPENINGS = (
    "what is the|what are the|what is a|who is the|where is the|when is the|which one is|why is it|how do I|"
    "how much is a|how many are there|is there a|is it|do you have any|can you|can I get a|could you please|"
    "I need a|I want to|I would like some|I have a|I am|show me the|tell me about the|give me a|for my|of the|"
    "in the|this and that|today|tomorrow|我想|我要|我需要一个|帮我|请帮我看一下|给我|查一下|是什么|怎么样|怎么|"
    "在哪里|有没有|可以吗|多少|为什么|这个|那个|我的|今天|明天"
)
"""Words that any request may have. With few labels and no out-of-scope examples, nothing else shows that."""


@dataclass(frozen=True)
class HeldOut:
    rows: Integers
    scores: Floats
    """By row, scorer and label, from scorers that never saw these rows."""


class Corpus:
    """A row for each label's name, which is often its best example; for each example; and for any openings."""

    def __init__(self, examples: Examples, encoder: Encoder | None) -> None:
        self.labels = sorted(label for label in examples if examples[label])
        self.texts = [*map(_spoken, self.labels), *(text for label in self.labels for text in examples[label])]
        each = np.arange(len(self.labels))
        self.truth = np.append(each, each.repeat([len(examples[label]) for label in self.labels]))
        self._example_rows = np.arange(len(self.labels), len(self.texts))
        if len(self.labels) < _FEW_LABELS and OOS not in self.labels:
            self.texts += _OPENINGS.split("|")
            self.truth = np.pad(self.truth, (0, len(self.texts) - len(self.truth)), constant_values=-1)
        self._terms: dict[str, int] = {}
        rows = [[self._terms.setdefault(term, len(self._terms)) for term in terms(text)] for text in self.texts]
        columns = [column for row in rows for column in row]
        self._present = csr_matrix(
            (np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(self._terms))
        )
        self._views = views([*self._terms])
        self._merged = _merged(self._present, self._views)
        self._members = (self.truth[:, None] == each).astype(np.float32)
        self._vectors = encoder.encode([fold(text) for text in self.texts]) if encoder else None

    def fit(self, seen: Mask) -> tuple[Wording, Meaning | None]:
        return self._wording(seen), None if self._vectors is None else self._meaning(self._vectors[seen], seen)

    def held_out(self) -> Iterator[HeldOut]:
        for part in range(_FOLDS):
            rows = self._example_rows[part::_FOLDS]
            if len(rows):
                wording, meaning = self.fit(~np.isin(np.arange(len(self.texts)), rows))
                scores = [self._weighted(rows, wording.importance) @ wording.weights + wording.bias]
                if meaning and self._vectors is not None:
                    scores.append(meaning.score_many(self._vectors[rows]))
                yield HeldOut(rows, np.stack(scores, axis=1))

    def _wording(self, seen: Mask) -> Wording:
        weights = np.zeros((len(self._terms), len(self.labels)), np.float32)
        bias = np.full(len(self.labels), -1, np.float32)
        importance = np.ones(len(self._terms), np.float32)
        if weights.size:
            members = csr_matrix(self._members[seen])
            importance = _importance(self._present[seen].T @ members)
            importance[self._present[self.truth < 0].indices] *= _OPENING_IMPORTANCE
            rows = self._weighted(np.flatnonzero(seen), importance)
            centroids = normalize((members.T @ rows).sqrt())
            rows = (rows @ self._merged).sorted_indices()
            # One more row, empty and heavy, teaches even a tiny agent that no evidence means no intent.
            rows.resize(rows.shape[0] + 1, rows.shape[1])
            heft = np.append(np.ones(seen.sum()), 100)
            planes = np.zeros((len(self.labels), rows.shape[1]), np.float32)
            for at, label in enumerate(self.labels):
                wanted = np.append(self.truth[seen] == at, False)
                machine = LinearSVC(C=4, dual=True, tol=0.05, random_state=0)
                machine.fit(rows, wanted, heft if label != OOS else None)
                planes[at], bias[at] = machine.coef_[0], machine.intercept_[0] - _NEUTRAL
            weights = self._merged.astype(np.float32) @ planes.T
            pulls = centroids.tocoo()
            weights[pulls.col, pulls.row] += _CENTROID * pulls.data
        return Wording(self._terms, importance, weights, bias)

    def _meaning(self, vectors: Floats, seen: Mask) -> Meaning:
        kernel = likeness(vectors @ vectors.T.copy())
        kernel[np.diag_indices_from(kernel)] += _RIDGE
        factor = cho_factor(kernel.T, overwrite_a=True, check_finite=False)
        return Meaning(vectors, cho_solve(factor, self._members[seen], check_finite=False))

    def _weighted(self, chosen: Integers, importance: Floats) -> csr_matrix:
        rows = self._present[chosen]
        message = np.arange(len(chosen)).repeat(np.diff(rows.indptr))
        rows.data = balance(importance[rows.indices], self._views[rows.indices], message)
        return rows


def _spoken(label: str) -> str:
    return "" if label == OOS else re.sub(r"[_-]|(?<=[a-z])(?=[A-Z])", " ", label.rpartition(".")[2])


def _merged(present: csr_matrix, view: Integers) -> csr_matrix:
    """Makes one column of the terms of a view that are always found together, as the pieces of a rare word are.

    Every product of two rows stays as it was, so the machines learn the same from less than half of the columns.
    """
    signature = present.T @ np.random.default_rng(0).random(present.shape[0]) + 1j * view
    kinds, kind, sizes = np.unique(signature, return_inverse=True, return_counts=True)
    return csr_matrix((sizes[kind] ** -0.5, kind, np.arange(len(kind) + 1)), (len(kind), len(kinds)))


def _importance(counts: csr_matrix) -> Floats:
    """Lower for a term that is spread over many labels. Unlike IDF, this spares a word that one label uses a lot."""
    spread = normalize(counts, "l1")
    spread.data = entr(spread.data)
    entropy = np.asarray(spread.sum(axis=1)).ravel() / np.log(max(counts.shape[1], 2))
    return np.asarray((1 - entropy / 1.05) ** 0.35, np.float32)
