"""Scores sections against a question: all of them by BM25 and meaning, then the best sentence by sentence.

Every statistic is taken over the sections that the asker may read, so that no other has any effect on the result.
"""

import bisect
import itertools
import math
from dataclasses import dataclass

import msgspec
import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from sayso.tools.knowledge.index import Floats, Index, Mask, Places
from sayso.tools.knowledge.question import Question
from sayso.tools.knowledge.terms import Word, stem

_CANDIDATES = 60
_K1, _B = 1.2, 0.75
# BM25 takes the mean length, which one long spreadsheet would make that of a row.
_USUAL_BYTES = 800
# A word is as rare as if so many more sections lacked it. In a handful of sections no word would seem rare otherwise.
_UNSEEN_SECTIONS = 40
_HINT = 0.3
_LONE_CHARACTER, _RESPELT = 0.4, 0.7
_MOST_RESPELT = 5
# What people say, and what manuals print.
_ALIKE = "change replace swap renew|max maximum|min minimum|check inspect|fix repair|lube lubricate|fit install mount"
_OTHERS = {stem(word): [*map(stem, group.split())] for group in _ALIKE.split("|") for word in group.split()}
_WEIGHTS = {"bm25": (5.0, 1.0), "window": (5.0, 3.5), "sentence": (4.5, 0.6)}
"""Of single words, and of pairs."""
_HEADING, _LENGTH, _MEANING = 2.0, 0.4, 7.0


@dataclass(eq=False)
class Match:
    section: int
    score: float
    covered: Floats
    """How fully the section, with its headings, has each word of the question."""
    coverage: float
    """The weighted share of those."""
    focus: float
    """The same for its best three sentences running."""
    heading: float
    """The share of its heading that the question has."""
    asked: float
    """The share of the question that its heading has."""
    cosine: float | None
    sentences: Floats
    """How well each of its sentences matches."""


@dataclass
class _Terms:
    """The question's words, then their pairs, then its hints."""

    all: list[str]
    shares: list[float]
    count: int
    """Of the words."""
    paired: list[int]
    """The word that each pair ends in."""
    is_pair: Mask
    trust: Floats


def rank(index: Index, question: Question, allowed: Mask, vector: Floats | None) -> list[Match]:
    """The best first. `allowed` is by section."""
    terms = _terms(index, question, allowed)
    weights, first = _bm25(index, terms, allowed)
    cosines = None if vector is None else index.cosines(vector)
    if cosines is not None:
        first += _MEANING * cosines
    possible = np.flatnonzero(allowed & (first > 0))
    chosen = np.sort(possible[np.argsort(-first[possible], kind="stable")[:_CANDIDATES]])
    return _by_sentence(index, terms, weights, chosen, first, cosines) if len(chosen) else []


def _terms(index: Index, question: Question, allowed: Mask) -> _Terms:
    words, count = _respelt(index, _reworded(index, question.words, allowed), allowed), len(question.words)
    trust = np.array([[_trust(word, typed)] for word, typed in zip(words, question.words, strict=True)], np.float32)
    paired = [at for at, word in enumerate(words) if word.pair]
    terms = [word.term for word in words] + [words[at].pair for at in paired] + [word.term for word in question.hints]
    shares = [*question.weights, *(min(question.weights[at - 1 : at + 1] or [1]) for at in paired)]
    shares += [_HINT] * len(question.hints)
    is_pair = np.array([count <= at < count + len(paired) for at in range(len(terms))])
    return _Terms(terms, shares, count, paired, is_pair, trust)


def _bm25(index: Index, terms: _Terms, allowed: Mask) -> tuple[Floats, Floats]:
    """Each term's weight, and each section's score."""
    size, weights = len(allowed), np.zeros(len(terms.all), np.float32)
    bm25, sections = np.zeros((2, size), np.float32), int(allowed.sum()) + _UNSEEN_SECTIONS
    damping = _K1 * (1 - _B + _B * index.lengths / _USUAL_BYTES)
    for at, term in enumerate(terms.all):
        own, times = np.unique(index.having(term), return_counts=True)
        spread = max(int(allowed[own].sum()), 1)
        weights[at] = terms.shares[at] * math.log(1 + (sections - spread + 0.5) / (spread + 0.5))
        bm25[int(terms.is_pair[at]), own] += weights[at] * times / (times + damping[own])
    total = weights[: terms.count].sum()
    return weights / total, np.array(_WEIGHTS["bm25"]) @ bm25 / total


def _by_sentence(
    index: Index, terms: _Terms, weights: Floats, chosen: Places, first: Floats, cosines: Floats | None
) -> list[Match]:
    """Adds to the chosen sections' `first` scores how close together they have the terms."""
    count = terms.count
    spans = [np.arange(index.first_sentence[at], index.first_sentence[at + 1]) for at in chosen]
    sentences, starts = np.concatenate(spans), np.cumsum([0, *map(len, spans)])
    body = np.array([_among(sentences, index.body[term]) for term in terms.all])
    heads = np.array([_among(chosen, index.heads[term]) for term in terms.all])
    above = heads | np.array([_among(chosen, index.context[term]) for term in terms.all])
    owner = np.arange(len(chosen)).repeat(np.diff(starts))
    goes_on = owner[1:] == owner[:-1]
    window = body | above[:, owner]
    window[:, 1:] |= body[:, :-1] & goes_on
    window[:, :-1] |= body[:, 1:] & goes_on

    def weighted(name: str) -> Floats:
        return np.asarray(weights * np.take(_WEIGHTS[name], terms.is_pair), np.float32)

    def cover(has: Mask) -> Floats:
        covered = has[:count] * terms.trust
        for row, at in enumerate(terms.paired, count):
            covered[max(at - 1, 0) : at + 1, has[row]] = 1
        return covered

    def best(values: Floats) -> Floats:
        return np.maximum.reduceat(values, starts[:-1])

    alone, around = weighted("sentence") @ body, weighted("window") @ window
    heading = np.minimum(heads.sum(axis=0) / np.maximum(index.heads.sizes[chosen], 1), 1)
    asked = weights[:count] @ cover(heads)
    scores = first[chosen] + np.maximum(best(alone), weighted("sentence") @ heads) + best(around)
    scores += _HEADING * heading * asked**2 + _LENGTH * np.log1p(index.lengths[chosen] / 45)
    covered = cover(np.logical_or.reduceat(body, starts[:-1], axis=1) | above)
    focus = best(weights[:count] @ cover(window))
    # Words that the heading has are all over its section, so the others say more about where to quote.
    telling = weighted("sentence") @ (body * np.where(above[:, owner], _HINT, 1))
    return [
        Match(
            int(chosen[at]),
            float(scores[at]),
            covered[:, at],
            float(weights[:count] @ covered[:, at]),
            float(focus[at]),
            float(heading[at]),
            float(asked[at]),
            None if cosines is None else float(cosines[chosen[at]]),
            telling[starts[at] : starts[at + 1]],
        )
        # Of two that say the same the later comes first, since a summary precedes the full account.
        for at in np.argsort(scores.round(1), kind="stable")[::-1]
    ]


def _trust(word: Word, typed: Word) -> float:
    return _LONE_CHARACTER if word.wide else 1 if word.term == typed.term else _RESPELT


def _reworded(index: Index, words: list[Word], allowed: Mask) -> list[Word]:
    """Where no section has "change the filter" and one has "replace the filter", that is what is meant."""
    words = words.copy()
    for at, (word, following) in enumerate(itertools.pairwise(words)):
        if word.term in _OTHERS and following.pair and not allowed[index.having(following.pair)].any():
            rest = following.pair.removeprefix(word.term)
            for other in [each for each in _OTHERS[word.term] if allowed[index.having(each + rest)].any()][:1]:
                words[at] = msgspec.structs.replace(word, term=other)
                words[at + 1] = msgspec.structs.replace(following, pair=other + rest)
    return words


def _respelt(index: Index, words: list[Word], allowed: Mask) -> list[Word]:
    """A word that no section has may be one slip away from one that some have, or be a longer form of it."""

    def spread(term: str) -> int:
        return int(allowed[index.having(term)].sum())

    words = words.copy()
    unknown = (at for at, word in enumerate(words) if len(word.spelling) > 4 and word.term.isalpha())
    for at in itertools.islice((at for at in unknown if not spread(words[at].term)), _MOST_RESPELT):
        term = words[at].term
        known = index.vocabulary.get(term[0], [])
        slips = process.extract(term, known, scorer=OSA.distance, score_cutoff=1 + (len(term) > 8), limit=None)
        # In a short word, one other letter more often makes another word.
        near = [each for each, *_ in slips if len(term) > 5 or sorted(each) == sorted(term) or len(each) > len(term)]
        longer = known[bisect.bisect(known, term) : bisect.bisect(known, term + "{")] if len(term) > 4 else []
        forms = [*near, *longer, *(term[:end] for end in range(max(5, len(term) - 4), len(term)))]
        if forms and spread(meant := max(forms, key=spread)):
            words[at] = msgspec.structs.replace(words[at], term=meant)
    return words


def _among(wanted: Places, postings: np.ndarray) -> Mask:
    places = wanted.astype(postings.dtype)
    return np.asarray(postings.searchsorted(places, "right") > postings.searchsorted(places))
