"""Rebuilds a CTranslate2 Whisper model's decoder as ONNX graphs, with the same 8-bit weights.

CTranslate2 packs every weight matrix again for each token that it writes. onnxruntime packs them once, which
nearly halves the cost of a token.
"""

import re
import struct
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# By CTranslate2's number for each.
_TYPES = ("FLOAT", "INT8", "INT16", "INT32", "FLOAT16", "BFLOAT16")
_CONTRIB = "com.microsoft"


def write_decoder(model: Path, target: Path) -> None:
    weights = _read_variables(model)
    heads = weights["decoder/num_heads"].item()
    count = len({name.split("/")[1] for name in weights if re.match(r"decoder/layer_\d", name)})
    layers = [f"decoder/layer_{index}" for index in range(count)]
    _audio_graph(_Graph(weights), layers, heads).save(target / "audio.onnx")
    _text_graph(_Graph(weights), layers, heads).save(target / "text.onnx")


def _audio_graph(graph: "_Graph", layers: list[str], heads: int) -> "_Graph":
    """From the encoder's output to each layer's keys and values, which hold for every token."""
    encoded = graph.input("encoded")
    by_head = graph.constant(np.array([0, 0, heads, -1]))
    for layer in layers:
        for part in graph.split(graph.linear(encoded, f"{layer}/attention/linear_1"), 2):
            graph.output(graph.add("Transpose", graph.add("Reshape", part, by_head), perm=[0, 2, 1, 3]))
    return graph


def _text_graph(graph: "_Graph", layers: list[str], heads: int) -> "_Graph":
    """From new tokens to the logits after the `wanted` ones, and to the keys and values of all so far."""
    tokens, positions, wanted = (
        graph.input(name, TensorProto.INT64) for name in ("tokens", "positions", "wanted")
    )
    table, scales = graph.matrix("decoder/embeddings")  # which also gives the logits
    rows = graph.add("Cast", graph.add("Gather", table, tokens, axis=1), to=TensorProto.FLOAT)
    embedded = graph.add(
        "Transpose", graph.add("Mul", rows, graph.add("Gather", scales, tokens)), perm=[1, 2, 0]
    )
    places = graph.add("Gather", graph.floats("decoder/position_encodings/encodings"), positions)
    state = graph.add("Add", embedded, places)
    for index, layer in enumerate(layers):
        own, cross, ffn = (f"{layer}/{part}" for part in ("self_attention", "attention", "ffn"))
        fused = graph.linear(graph.norm(state, own), f"{own}/linear_0")
        past = (graph.input(f"past_{part}_{index}") for part in ("keys", "values"))
        attended, *present = graph.add_many(
            "MultiHeadAttention",
            3,
            *graph.split(fused, 3),
            "",
            "",
            "",
            *past,
            num_heads=heads,
            unidirectional=1,
        )
        for each in present:
            graph.output(each)
        state = graph.add("Add", state, graph.linear(attended, f"{own}/linear_1"))
        query = graph.linear(graph.norm(state, cross), f"{cross}/linear_0")
        audio = (graph.input(f"audio_{part}_{index}") for part in ("keys", "values"))
        attended = graph.add("MultiHeadAttention", query, *audio, num_heads=heads)
        state = graph.add("Add", state, graph.linear(attended, f"{cross}/linear_2"))
        inner = graph.add("Gelu", graph.linear(graph.norm(state, ffn), f"{ffn}/linear_0"))
        state = graph.add("Add", state, graph.linear(inner, f"{ffn}/linear_1"))
    last = graph.norm(graph.add("Gather", state, wanted, axis=1), "decoder")
    graph.output(graph.product(last, table, scales))
    return graph


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: dict[str, Any]) -> None:
        self._weights, self._graph = weights, helper.make_graph([], "decoder", [], [])

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, name: str) -> None:
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.add_many(operator, 1, *inputs, **attributes)[0]

    def add_many(self, operator: str, count: int, *inputs: str, **attributes: Any) -> list[str]:
        names = [f"{operator}_{len(self._graph.node)}_{index}" for index in range(count)]
        domain = _CONTRIB if operator in ("MultiHeadAttention", "MatMulIntegerToFloat", "Gelu") else None
        self._graph.node.append(helper.make_node(operator, inputs, names, domain=domain, **attributes))
        return names

    def split(self, fused: str, count: int) -> list[str]:
        return self.add_many("Split", count, fused, axis=-1)

    def constant(self, values: Any) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(values, name))
        return name

    def floats(self, name: str) -> str:
        return self.constant(self._weights[name].astype(np.float32))

    def matrix(self, name: str) -> tuple[str, str]:
        """In 8 bits, whatever it was stored in, and the scale of each column."""
        stored = self._weights[f"{name}/weight"].astype(np.float32).T / self._weights.get(
            f"{name}/weight_scale", 1
        )
        scales = np.maximum(np.abs(stored).max(axis=0) / 127, 1e-12).astype(np.float32)
        return self.constant(np.rint(stored / scales).astype(np.int8)), self.constant(scales)

    def product(self, rows: str, matrix: str, scales: str) -> str:
        """Each row is rounded to 8 bits on a scale of its own, as CTranslate2 does it."""
        peaks = self.add("ReduceMax", self.add("Abs", rows), axes=[-1])
        step, zero = self.constant(np.array(1 / 127, np.float32)), self.constant(np.array(128, np.uint8))
        rounded = self.add("QuantizeLinear", self.add("Div", rows, peaks), step, zero)
        return self.add("Mul", self.add("MatMulIntegerToFloat", rounded, matrix, step, scales, zero), peaks)

    def linear(self, rows: str, name: str) -> str:
        return self.add("Add", self.product(rows, *self.matrix(name)), self.floats(f"{name}/bias"))

    def norm(self, rows: str, name: str) -> str:
        gamma, beta = (self.floats(f"{name}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self.add("LayerNormalization", rows, gamma, beta)

    def save(self, path: Path) -> None:
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        onnx.save(helper.make_model(self._graph, opset_imports=operators, ir_version=9), path)


def _read_variables(model: Path) -> dict[str, Any]:
    """CTranslate2 writes its model.bin from Python, but has nothing there that reads it."""
    with model.open("rb") as file:

        def number(code: str) -> int:
            return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

        def text() -> str:
            return file.read(number("H"))[:-1].decode()

        number("I"), text(), number("I")  # the format's version, and the kind of model with its revision
        variables = {}
        for _ in range(number("I")):
            name, shape = text(), [number("I") for _ in range(number("B"))]
            kind = helper.tensor_dtype_to_np_dtype(TensorProto.DataType.Value(_TYPES[number("B")]))
            variables[name] = np.frombuffer(file.read(number("I")), kind).reshape(shape)
        aliases = [(text(), text()) for _ in range(number("I"))]
    return variables | {alias: variables[name] for alias, name in aliases}
