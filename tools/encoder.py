"""Sentences as unit vectors, from an ONNX model with mean pooling. Needs the `encoder` extra."""

import functools
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sayso.core.network import Network
from sayso.tools import onnx

DEFAULT = "Xenova/all-MiniLM-L6-v2"
"""Small, and for English only."""

_MAX_TOKENS = 256
_BATCH = 32
_MAX_THREADS = 8


class EncoderError(Exception):
    """Says what is missing and how to mend it."""


def installed() -> bool:
    return all(find_spec(name) for name in ("huggingface_hub", "onnxruntime", "tokenizers"))


class Encoder:
    def __init__(self, source: str) -> None:
        """`source` is a folder or a Hugging Face name, holding tokenizer.json and onnx/model.onnx or model.onnx."""
        if not installed():
            raise EncoderError("A sentence encoder needs the encoder extra: pip install 'sayso[encoder]'")
        onnxruntime = onnx.runtime()
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        # Splitting one short text among threads is slower on a busy machine; `encode` shares out batches instead.
        options.intra_op_num_threads = 1
        try:
            files = _locate(source, "tokenizer.json"), _locate(source, "onnx/model.onnx")
            tokenizer = Tokenizer.from_file(str(files[0]))
            self._session = onnxruntime.InferenceSession(files[1], options, ["CPUExecutionProvider"])
        except EncoderError:
            raise
        except Exception as error:  # Both libraries raise direct kinds of Exception for a bad file.
            raise EncoderError(
                f"The encoder {source} could not be loaded ({error}). "
                "Name a folder or a Hugging Face model that has tokenizer.json and onnx/model.onnx."
            ) from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.version = " ".join(f"{file.resolve()}:{file.stat().st_mtime_ns}" for file in files)
        """Changes with the model's files, for the keys of caches."""
        self.width = len(self._pool([self._tokenizer.encode("a").ids])[0])

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row a text. Words past the first 256 tokens are not read."""
        tokens = [self._tokenizer.encode(text.encode(errors="replace").decode()).ids for text in texts]
        # Texts of one length go together, so no time is spent on padding.
        by_length: dict[int, list[int]] = {}
        for row, ids in enumerate(tokens):
            by_length.setdefault(len(ids), []).append(row)
        batches = [rows[at : at + _BATCH] for rows in by_length.values() for at in range(0, len(rows), _BATCH)]
        vectors = np.zeros((len(texts), self.width), np.float32)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            pooled = (pool.map if len(batches) > 1 else map)(self._pool, [[tokens[row] for row in b] for b in batches])
            for batch, means in zip(batches, pooled, strict=True):
                vectors[batch] = means
        return vectors

    def knows(self, text: str) -> bool:
        """Whether it has a token for each of these words, which shows that it was made for their language."""
        unknown = self._tokenizer.encode("\N{EGYPTIAN HIEROGLYPH A001}").ids[-2]
        return unknown not in self._tokenizer.encode(text).ids

    def _pool(self, tokens: list[list[int]]) -> NDArray[np.float32]:
        ids = np.array(tokens, np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        means = self._session.run(None, {name: given[name] for name in self._inputs})[0].mean(axis=1)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)


@functools.cache
def open_encoder(source: str) -> Encoder:
    """One copy of a model in memory, whoever asks for it."""
    return Encoder(source)


def _locate(source: str, name: str) -> Path:
    folder = Path(source)
    if folder.is_dir():
        return folder / name if (folder / name).exists() else folder / Path(name).name
    from huggingface_hub import try_to_load_from_cache

    # What was downloaded once is used as it is: a start needs no network, and the model never changes unasked.
    kept = try_to_load_from_cache(source, name)
    return Path(kept if isinstance(kept, str) else _download(source, name))


def _download(source: str, name: str) -> str:
    import httpx2
    import huggingface_hub as hub

    from sayso.tools.sdk_http import Roaming

    # Xet transfers have a client of their own, which would know nothing of the private CA.
    hub.constants.HF_HUB_DISABLE_XET = hub.constants.HF_HUB_DISABLE_TELEMETRY = True
    transport, hooks = Roaming(Network.of()), hub.get_session().event_hooks
    hub.set_client_factory(
        lambda: httpx2.Client(transport=transport, event_hooks=hooks, follow_redirects=True, timeout=None)
    )
    try:
        return hub.hf_hub_download(source, name)
    except Exception:
        if transport.trouble is None:
            raise
        raise EncoderError(
            f"The encoder {source} could not be downloaded from {transport.trouble}. "
            "With no way out, bring it along as docs/operating/network.md says."
        ) from None
