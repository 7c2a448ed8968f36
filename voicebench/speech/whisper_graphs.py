"""Converts a Whisper model to two ONNX graphs with 8-bit weights, without torch or transformers.

The usual exports take only a 30 s window, which costs several times as much as a turn needs.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from voicebench.speech.onnx_graph import GraphBuilder, save_for_sharing
from voicebench.speech.whisper_weights import WhisperWeights, read_whisper

_MULTILINGUAL_TOKENS = 51_865


def convert_whisper(source: Path, target: Path) -> None:
    weights = read_whisper(source)
    save_for_sharing(_audio_graph(weights).model(), target / "audio.onnx")
    save_for_sharing(_text_graph(weights).model(), target / "text.onnx")
    settings = {
        "bands": weights.tensors["encoder/conv1/weight"].shape[1],
        "multilingual": len(weights.tensors["decoder/embeddings/weight"]) >= _MULTILINGUAL_TOKENS,
        "never": weights.never,
        "never_first": weights.never_first,
        "alignment_heads": weights.alignment_heads,
    }
    (target / "whisper.json").write_text(json.dumps(settings), "utf-8")
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _audio_graph(weights: WhisperWeights) -> GraphBuilder:
    """From the log-mel features to each decoder layer's keys and values, which hold for every token.

    After the convolutions it goes on with only the `steps`, which it puts at the `positions` of the window.
    """
    graph = _Transformer(weights)
    state = graph.convolution(graph.input("features"), "encoder/conv1", 1)
    steps, positions = (graph.input(name, TensorProto.INT64) for name in ("steps", "positions"))
    state = graph.add("Gather", graph.convolution(state, "encoder/conv2", 2), steps, axis=1)
    state, masks = graph.placed(state, positions, "encoder"), graph.masks(positions)
    for layer in weights.layers("encoder"):
        own = f"{layer}/self_attention"
        fused = graph.linear(graph.norm(state, own), f"{own}/linear_0")
        attended = graph.add(
            "MultiHeadAttention", *graph.split(fused, 3), *masks, num_heads=weights.heads("encoder")
        )
        state = graph.feed_forward(graph.add("Add", state, graph.linear(attended, f"{own}/linear_1")), layer)
    encoded, by_head = graph.norm(state, "encoder"), [0, 0, weights.heads("decoder"), -1]
    for layer in weights.layers("decoder"):
        for part in graph.split(graph.linear(encoded, f"{layer}/attention/linear_1"), 2):
            graph.output(graph.add("Transpose", graph.add("Reshape", part, by_head), perm=[0, 2, 1, 3]))
    return graph


def _text_graph(weights: WhisperWeights) -> GraphBuilder:
    """From new tokens to the logits after the `wanted` ones.

    Each layer first gives the keys and values of all tokens so far, and the new ones' queries to the audio.
    """
    graph, heads = _Transformer(weights), weights.heads("decoder")
    tokens, positions, wanted = (
        graph.input(name, TensorProto.INT64) for name in ("tokens", "positions", "wanted")
    )
    table, scales = map(graph.constant, graph.matrix("decoder/embeddings"))  # which also gives the logits
    rows = graph.add("Cast", graph.add("Gather", table, tokens, axis=1), to=TensorProto.FLOAT)
    embedded = graph.add(
        "Transpose", graph.add("Mul", rows, graph.add("Gather", scales, tokens)), perm=[1, 2, 0]
    )
    state, masks = graph.placed(embedded, positions, "decoder"), graph.masks(positions)
    for index, layer in enumerate(weights.layers("decoder")):
        own, cross = f"{layer}/self_attention", f"{layer}/attention"
        fused = graph.split(graph.linear(graph.norm(state, own), f"{own}/linear_0"), 3)
        past = (graph.input(f"past_{part}_{index}") for part in ("keys", "values"))
        attended, *present = graph.add_many(
            "MultiHeadAttention", 3, *fused, "", "", "", *past, num_heads=heads, unidirectional=1
        )
        state = graph.add("Add", state, graph.linear(attended, f"{own}/linear_1"))
        query = graph.linear(graph.norm(state, cross), f"{cross}/linear_0")
        graph.output(*present, query)
        audio = (graph.input(f"audio_{part}_{index}") for part in ("keys", "values"))
        attended = graph.add("MultiHeadAttention", query, *audio, *masks, num_heads=heads)
        state = graph.feed_forward(
            graph.add("Add", state, graph.linear(attended, f"{cross}/linear_2")), layer
        )
    last = graph.norm(graph.add("Gather", state, wanted, axis=1), "decoder")
    graph.output(graph.product(last, table, scales))
    return graph


class _Transformer(GraphBuilder):
    def __init__(self, weights: WhisperWeights) -> None:
        super().__init__()
        self._tensors = weights.tensors

    def floats(self, name: str) -> Any:
        return self._tensors[name].astype(np.float32)

    def matrix(self, name: str) -> tuple[Any, Any]:
        """In 8 bits, whatever it was stored in, and the scale of each column."""
        stored = self.floats(f"{name}/weight").T / self._tensors.get(f"{name}/weight_scale", 1)
        stored = stored.reshape(-1, stored.shape[-1])  # a convolution's taps, one after another
        scales = np.maximum(np.abs(stored).max(axis=0) / 127, 1e-12).astype(np.float32)
        return np.rint(stored / scales).astype(np.int8), scales

    def product(self, rows: str, matrix: Any, scales: Any) -> str:
        """Each row is rounded to 8 bits on a scale of its own."""
        peaks = self.add("ReduceMax", self.add("Abs", rows), axes=[-1])
        step, zero = np.float32(1 / 127), np.uint8(128)
        rounded = self.add("QuantizeLinear", self.add("Div", rows, peaks), step, zero)
        return self.add("Mul", self.add("MatMulIntegerToFloat", rounded, matrix, step, scales, zero), peaks)

    def linear(self, rows: str, name: str) -> str:
        return self.add("Add", self.product(rows, *self.matrix(name)), self.floats(f"{name}/bias"))

    def placed(self, rows: str, positions: str, side: str) -> str:
        return self.add(
            "Add", rows, self.add("Gather", self.floats(f"{side}/position_encodings/encodings"), positions)
        )

    def masks(self, positions: str) -> tuple[str, str, str]:
        """Attention's optional inputs, so that a step of audio counts for all that it stands for."""
        shape = self.add("Concat", [1, 1], self.add("Shape", positions), [1], axis=0)
        return "", "", self.add("Expand", self.add("Log", self.input("counts")), shape)

    def convolution(self, rows: str, name: str, stride: int) -> str:
        """Over three rows, as one product, which is quicker in 8 bits than `Conv` is in floats."""
        padded = self.add("Pad", rows, [0, 1, 0, 0, 1, 0])
        spans = enumerate((-2, -1, np.iinfo(np.int64).max))
        taps = (self.add("Slice", padded, [start], [end], [1], [stride]) for start, end in spans)
        return self.add("Gelu", self.linear(self.add("Concat", *taps, axis=-1), name))

    def feed_forward(self, state: str, layer: str) -> str:
        inner = self.add("Gelu", self.linear(self.norm(state, f"{layer}/ffn"), f"{layer}/ffn/linear_0"))
        return self.add("Add", state, self.linear(inner, f"{layer}/ffn/linear_1"))

    def norm(self, rows: str, name: str) -> str:
        gamma, beta = (self.floats(f"{name}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self.add("LayerNormalization", rows, gamma, beta)
