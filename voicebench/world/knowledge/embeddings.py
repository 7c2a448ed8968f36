"""Text to unit vectors, by a local ONNX model or an OpenAI-compatible endpoint, cached by content."""

import hashlib
import io
import json
import sys
import textwrap
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicebench.errors import InputError, VoicebenchError
from voicebench.files import cache_folder, file_notes, write_atomically
from voicebench.hub import REPOSITORY_NAME, onnx_session, with_download
from voicebench.llm.client import BlockingClient, ModelError
from voicebench.llm.endpoint import endpoint_for
from voicebench.world.documents import Document

Vectors: TypeAlias = NDArray[np.float32]

_FORMAT = 1
_ENDPOINT_PREFIX = "openai:"
_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MOST_TOKENS = 256
_BATCH = 32
_TIMEOUT_SECONDS = 60


class Embedder(Protocol):
    identity: str  # differs whenever the vectors would
    passage_length: int  # in characters

    def embed(self, texts: list[str]) -> Vectors: ...


def embedder(name: str, fields: str) -> Embedder:
    """`openai:MODEL`, a model's name on Hugging Face, or its folder. `fields` is JSON, for an endpoint."""
    if name.startswith(_ENDPOINT_PREFIX):
        return _EmbeddingsEndpoint(name.removeprefix(_ENDPOINT_PREFIX), fields)
    return _LocalModel(name)


class _LocalModel:
    passage_length = 800

    def __init__(self, name: str) -> None:
        if files := _local_files(name):
            self._load(name, *files)
        else:
            wanted = "tokenizer.json", _MODEL_FILES[0]
            with_download(partial(self._load, name), f"embedding model {name}", name, *wanted)

    def _load(self, name: str, tokenizer: Path, model: Path) -> None:
        from tokenizers import Tokenizer

        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = onnx_session(model)
        except Exception as error:  # both libraries raise bare exceptions for a damaged file
            raise InputError(f"Could not load the embedding model {name}: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self.identity = hashlib.sha256(tokenizer.read_bytes() + model.read_bytes()).hexdigest()

    def embed(self, texts: list[str]) -> Vectors:
        # One at a time: a quantised model's output depends on what else is in the batch.
        return _normalised([self._mean_of_tokens(text) for text in texts])

    def _mean_of_tokens(self, text: str) -> Any:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        wanted = {each.name: inputs[each.name] for each in self._session.get_inputs()}
        return np.atleast_2d(self._session.run(None, wanted)[0][0]).mean(axis=0)


def _local_files(name: str) -> list[Path]:
    """Empty for a name on Hugging Face."""
    folder = Path(name).expanduser()
    models = [folder / file for file in _MODEL_FILES if (folder / file).is_file()]
    if models and (folder / "tokenizer.json").is_file():
        return [folder / "tokenizer.json", models[0]]
    if folder.exists() or not REPOSITORY_NAME.fullmatch(name):
        raise InputError(
            f"Unknown embeddings {name!r}. Give openai:MODEL, an ONNX model's name on Hugging Face, "
            "or a folder with tokenizer.json and model.onnx."
        )
    return []


class _EmbeddingsEndpoint:
    passage_length = 16_000

    def __init__(self, model: str, fields: str) -> None:
        if not model:
            raise InputError("Name the embedding model, as in openai:text-embedding-3-large.")
        endpoint = endpoint_for("embeddings", model, None, fields=json.loads(fields))
        self._model, self._client = model, BlockingClient(endpoint, _TIMEOUT_SECONDS)
        self.identity = f"{endpoint.base_url.removesuffix('/')}/ {endpoint.label}"

    def embed(self, texts: list[str]) -> Vectors:
        try:
            request = {"input": texts, "encoding_format": "float"}
            return self._vectors_in(self._client.post("/embeddings", request, self._note_wait), len(texts))
        except ModelError as error:
            raise VoicebenchError(f"The endpoint gave no embeddings from {self._model}. {error}") from None

    def _vectors_in(self, reply: bytes, count: int) -> Vectors:
        try:
            items = sorted(json.loads(reply)["data"], key=lambda item: item.get("index") or 0)
            vectors = _normalised([item["embedding"] for item in items])
        except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
            raise self._client.failure(f"sent no usable vectors ({type(error).__name__}: {error})") from None
        if len(vectors) != count:
            raise self._client.failure(f"sent {len(vectors)} vectors for {count} texts")
        return vectors

    def _note_wait(self, _lost: float, delay: float, cause: str) -> None:
        """An index is shared by all calls, so its waits belong in no call's log."""
        print(f"Waiting {delay:g} s for the server of {self._model} ({cause}).", file=sys.stderr)


def embedded_passages(model: Embedder, documents: tuple[Document, ...]) -> list[Vectors]:
    """Each document's vectors. Only new and changed documents are embedded."""
    folder = cache_folder("embeddings", f"{_digest(model.identity)}.v{_FORMAT}")
    passages = [_passages(document, model.passage_length) for document in documents]
    paths = [folder / f"{_digest(repr(texts))}.npy" for texts in passages]
    found = {
        path: vectors
        for path, texts in zip(paths, passages, strict=True)
        if (vectors := _stored(path, len(texts))) is not None
    }
    missing = [(path, texts) for path, texts in zip(paths, passages, strict=True) if path not in found]
    if missing:
        print(f"Embedding {len(missing)} documents (first use only).", file=sys.stderr)
    for start in range(0, len(missing), _BATCH):
        batch = missing[start : start + _BATCH]
        vectors = model.embed([text for _, texts in batch for text in texts])
        for path, texts in batch:
            found[path], vectors = vectors[: len(texts)], vectors[len(texts) :]
            content = io.BytesIO()
            np.save(content, found[path])
            write_atomically(path, content.getvalue())
    return [found[path] for path in paths]


def _passages(document: Document, length: int) -> list[str]:
    """The document in chunks of whole lines that fit the model, each starting with the title."""
    passages = [""]
    for line in document.content.split("\n"):
        for piece in textwrap.wrap(line, length) if len(line) > length else [line]:
            if len(passages[-1]) + len(piece) > length:
                passages.append("")
            passages[-1] += f"\n{piece}"
    return [document.title + passage for passage in passages]


def _stored(path: Path, count: int) -> Vectors | None:
    if not path.exists():
        return None
    with suppress(Exception), np.errstate(all="ignore"):  # a garbled header can raise nearly anything
        vectors: Vectors = np.load(io.BytesIO(path.read_bytes()))
        if len(vectors) == count and np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-3):
            return vectors
    file_notes.once(f"{path} is damaged, so its document is embedded again.")
    return None


def _normalised(rows: list[Any]) -> Vectors:
    vectors = np.array(rows, dtype=np.float32)
    if vectors.ndim != 2 or not vectors.size or not np.isfinite(vectors).all():
        raise ValueError("the vectors are empty or not finite")
    unit: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.float32(1e-12))
    return unit


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:24]
