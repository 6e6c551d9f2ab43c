"""Trained classifiers on disk, under a hash of all that they were made from."""

import contextlib
import functools
import hashlib
import json
import os
import tempfile
import time
from pathlib import Path

import numpy as np

from sayso.agents.classifier.model import Classifier, Examples, Thresholds
from sayso.agents.classifier.scorers import Meaning, Wording
from sayso.tools.encoder import Encoder, open_encoder

_KEPT_BYTES = 200_000_000


def load(examples: Examples, cache: Path | None, encoder: str | None = None) -> Classifier:
    """`cache` is a folder. What is damaged there is trained again, and what cannot be written is not kept.

    Raises EncoderError if the encoder, a folder or a Hugging Face name, cannot be had.
    """
    opened = open_encoder(encoder) if encoder else None
    file = cache / f"intents-{_fingerprint(examples, opened)}.npz" if cache else None
    if file:
        # Damage shows as one of a dozen errors, from zipfile, numpy or json, and each has the same cure.
        with contextlib.suppress(Exception):
            stat = file.stat()
            with contextlib.suppress(OSError):
                os.utime(file, ns=(time.time_ns(), stat.st_mtime_ns))
            return _read(file, opened, stat.st_mtime_ns, stat.st_size)
    from sayso.agents.classifier.training import train

    classifier = train(examples, opened)
    if file:
        with contextlib.suppress(OSError):
            _write(classifier, file)
            _prune(file)
    return classifier


def _fingerprint(examples: Examples, encoder: Encoder | None) -> str:
    inputs = [{label: [*examples[label]] for label in sorted(examples)}, encoder and encoder.version]
    digest = hashlib.sha256(json.dumps(inputs).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:32]


@functools.lru_cache(maxsize=1)
def _read(file: Path, encoder: Encoder | None, *version: int) -> Classifier:
    """A workspace that is read again mostly has the examples that it had."""
    with file.open("rb") as stream, np.load(stream, allow_pickle=False) as saved:
        labels, terms, thresholds = json.loads(saved["header"].tobytes())
        rows = dict(zip(terms, range(len(terms)), strict=True))
        wording = Wording(rows, saved["importance"], saved["weights"], saved["bias"])
        meaning = Meaning(saved["vectors"], saved["vector_weights"]) if encoder else None
        return Classifier(labels, wording, meaning, encoder, saved["scales"], Thresholds(*thresholds))


def _write(classifier: Classifier, file: Path) -> None:
    wording, meaning = classifier.wording, classifier.meaning
    header = json.dumps([classifier.labels, [*wording.rows], classifier.thresholds]).encode()
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        np.savez(
            draft,
            header=np.frombuffer(header, np.uint8),
            scales=classifier.scales,
            importance=wording.importance,
            weights=wording.weights,
            bias=wording.bias,
            vectors=meaning.vectors if meaning else [],
            vector_weights=meaning.weights if meaning else [],
        )
        draft.replace(file)


def _prune(newest: Path) -> None:
    """Each edit of an example leaves a file behind, so the longest unused go once they take too much room."""
    size = 0
    for file in sorted(newest.parent.glob("intents-*.npz"), key=lambda file: -file.stat().st_atime):
        size += file.stat().st_size
        if size > _KEPT_BYTES and file != newest:
            file.unlink()
