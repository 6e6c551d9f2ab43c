"""eval answers: the search that the bot uses, measured on questions whose source is known."""

import itertools
import time
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np

from sayso.bot.cli.eval import labelled
from sayso.bot.cli.launch import fail
from sayso.tools import encoder as encoders
from sayso.tools.documents.document import Draft
from sayso.tools.knowledge import meaning, question, shard
from sayso.tools.knowledge.index import Index
from sayso.tools.knowledge.search import Search

_FIGURES = ("recall_at_1", "recall_at_5", "answered_right", "answered_wrong", "abstained_without_gold")


class _Document(msgspec.Struct):
    id: str | int
    text: str
    title: str | None = None


class _Question(msgspec.Struct):
    question: str
    doc_id: str | int | None
    answerable: bool = True


def answers(documents: Path, questions: Path, as_json: bool, no_encoder: bool, named: str | None) -> None:
    texts = labelled.read(documents, _Document, '{"id": "...", "title": "...", "text": "..."}')
    asked = labelled.read(questions, _Question, '{"question": "...", "doc_id": "..."}')
    ids = np.array([str(each.id) for each in texts])
    if strays := {str(each.doc_id) for each in asked if each.answerable and each.doc_id is not None} - set(ids):
        fail(f"{questions} names the document `{min(strays)}`, which is not in {documents}.")
    source = None if no_encoder else named or (encoders.DEFAULT if encoders.installed() else None)
    try:
        encoder = encoders.open_encoder(source) if source else None
    except encoders.EncoderError as error:
        fail(f"{error} To measure without it, add --no-encoder.")
    index, shares, seconds = _index(texts, encoder), defaultdict[str, list[bool]](list), []
    owners = {each.source: id for each, id in zip(index.shards, ids, strict=True)}
    for row in asked:
        gold, start = None if row.doc_id is None else str(row.doc_id), time.perf_counter()
        parsed = question.parse(row.question)
        vector = meaning.of_question(encoder, parsed)
        search = Search(index, parsed, np.ones(len(ids), bool), vector)
        cited = [owners[each.source] for each in search.found().evidence]
        seconds.append(time.perf_counter() - start)
        ranked = list(dict.fromkeys(ids[index.shard_of[match.section]] for match in search.matches))
        right = row.answerable and cited[:1] == [gold]
        abstained = not Search(index, parsed, ids != gold, vector).found().evidence
        marks = (gold in ranked[:1], gold in ranked[:5], right, bool(cited) and not right, abstained)
        for name, mark in zip(_FIGURES, marks, strict=True):
            shares[name].append(bool(mark))
    counts = {"documents": len(texts), "questions": len(asked), "p95_ms": labelled.p95_ms(seconds)}
    labelled.show({**labelled.fractions(shares), **counts, "encoder": source}, as_json)


def _index(documents: list[_Document], encoder: encoders.Encoder | None) -> Index:
    shards = []
    for number, each in enumerate(documents):
        draft = Draft()
        draft.heading((1,), (each.title or "").replace("_", " "))
        draft.paragraph(each.text)
        # A file's name is searched and tells its revision. An id must do neither, so it has only a folder.
        shards.append(shard.build(f"{number}/-", draft.finish()))
    if encoder is None:
        return Index(shards, {})
    passages = [each.passages() for each in shards]
    vectors = np.split(meaning.of_passages(encoder, [*itertools.chain(*passages)]), np.cumsum([*map(len, passages)]))
    return Index(shards, {each.source: own for each, own in zip(shards, vectors, strict=False) if each.sections})
