"""Text to unit vectors, by a local ONNX model or an OpenAI-compatible endpoint, cached by content."""

import hashlib
import io
import os
import sys
import textwrap
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicebench.errors import InputError, VoicebenchError
from voicebench.files import cache_folder, write_atomically
from voicebench.hub import REPOSITORY_NAME, download, onnx_session
from voicebench.world.documents import Document

Vectors: TypeAlias = NDArray[np.float32]

_FORMAT = 1
_ENDPOINT_PREFIX = "openai:"
_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MOST_TOKENS = 256
_BATCH = 32


class Embedder(Protocol):
    identity: str  # differs whenever the vectors would
    passage_length: int  # in characters

    def embed(self, texts: list[str]) -> Vectors: ...


def embedder(name: str) -> Embedder:
    """`openai:MODEL`, a model's name on Hugging Face, or its folder."""
    if name.startswith(_ENDPOINT_PREFIX):
        return _Endpoint(name.removeprefix(_ENDPOINT_PREFIX))
    return _LocalModel(name)


class _LocalModel:
    passage_length = 800

    def __init__(self, name: str) -> None:
        from tokenizers import Tokenizer

        tokenizer, model = _model_files(name)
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


def _model_files(name: str) -> list[Path]:
    folder = Path(name).expanduser()
    models = [folder / file for file in _MODEL_FILES if (folder / file).is_file()]
    if models and (folder / "tokenizer.json").is_file():
        return [folder / "tokenizer.json", models[0]]
    if folder.exists() or not REPOSITORY_NAME.fullmatch(name):
        raise InputError(
            f"Unknown embeddings {name!r}. Give openai:MODEL, an ONNX model's name on Hugging Face, "
            "or a folder with tokenizer.json and model.onnx."
        )
    return download(f"embedding model {name}", name, "tokenizer.json", _MODEL_FILES[0])


class _Endpoint:
    passage_length = 16_000

    def __init__(self, model: str) -> None:
        import openai

        if not model:
            raise InputError("Name the embedding model, as in openai:text-embedding-3-large.")
        key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (key and key.isascii() and key.isprintable()):
            raise InputError(
                f"openai:{model} needs a key in OPENAI_API_KEY. For a local server, any will do."
            )
        self._model, self._client = model, openai.OpenAI(api_key=key, timeout=60)
        self.identity = f"{self._client.base_url} {model}"

    def embed(self, texts: list[str]) -> Vectors:
        import openai

        try:
            reply = self._client.embeddings.create(model=self._model, input=texts, encoding_format="float")
            vectors = _normalised([item.embedding for item in sorted(reply.data, key=lambda it: it.index)])
            if len(vectors) != len(texts):
                raise ValueError(f"{len(vectors)} vectors came back for {len(texts)} texts")
        except (openai.OpenAIError, AttributeError, TypeError, ValueError) as error:
            cause = str(error).replace(self._client.api_key, "[key]")[:300]
            raise VoicebenchError(f"The endpoint gave no embeddings from {self._model}: {cause}") from None
        return vectors


def embedded_passages(model: Embedder, documents: tuple[Document, ...]) -> list[Vectors]:
    """Each document's vectors. Only new and changed documents are embedded."""
    folder = cache_folder("embeddings", f"{_digest(model.identity)}.v{_FORMAT}")
    passages = [_passages(document, model.passage_length) for document in documents]
    paths = [folder / f"{_digest(repr(texts))}.npy" for texts in passages]
    found = {path: vectors for path in paths if (vectors := _stored(path)) is not None}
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
    """Runs of whole lines, each under the title, since a model reads only so much."""
    passages = [""]
    for line in document.content.split("\n"):
        for piece in textwrap.wrap(line, length) if len(line) > length else [line]:
            if len(passages[-1]) + len(piece) > length:
                passages.append("")
            passages[-1] += f"\n{piece}"
    return [document.title + passage for passage in passages]


def _stored(path: Path) -> Vectors | None:
    try:
        vectors: Vectors = np.load(path)
    except (OSError, ValueError, EOFError):
        return None
    return vectors


def _normalised(rows: list[Any]) -> Vectors:
    vectors = np.array(rows, dtype=np.float32)
    if vectors.ndim != 2 or not vectors.size or not np.isfinite(vectors).all():
        raise ValueError("the vectors are empty or not finite")
    unit: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.float32(1e-12))
    return unit


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:24]
