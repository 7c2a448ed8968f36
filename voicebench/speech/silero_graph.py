"""Rebuilds Silero's model to take many chunks in a run. One at a time costs four times as much."""

from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from voicebench.speech.onnx_graph import GraphBuilder

_STRIDES = (1, 2, 2, 1)
_GATES = [0, 3, 1, 2]  # torch's order, as ONNX wants it


def convert_silero(source: Path, target: Path) -> None:
    (choice,) = (node for node in onnx.load(source).graph.node if node.op_type == "If")
    at_16_khz = onnx.helper.get_node_attr_value(choice, "then_branch")
    weights = {
        node.output[0].rpartition("__")[2]: numpy_helper.to_array(node.attribute[0].t)
        for node in at_16_khz.node
        if node.op_type == "Constant"
    }
    graph = GraphBuilder()
    padded = graph.add("Pad", graph.input("chunks"), [0, 0, 0, 64], mode="reflect")
    frames = graph.add("Gather", padded, 128 * np.arange(4)[:, None] + np.arange(256), axis=1)
    parts = graph.add("MatMul", frames, weights["stft.forward_basis_buffer"][:, 0].T)
    state = graph.add("Sqrt", graph.add("Add", *graph.split(graph.add("Mul", parts, parts), 2)))
    state, length = graph.add("Reshape", state, [0, 1, -1]), 4
    for index, stride in enumerate(_STRIDES):
        kernel, bias = (weights[f"encoder.{index}.reparam_conv.{part}"] for part in ("weight", "bias"))
        # Over so few frames, a convolution is quickest as one matrix.
        taps = np.arange(length)[:, None, None] - np.arange(0, length, stride)[:, None] + 1 == np.arange(3)
        matrix = np.einsum("fgt,oit->figo", taps, kernel).reshape(length * kernel.shape[1], -1)
        length = taps.shape[1]
        state = graph.add("Relu", graph.add("Add", graph.add("MatMul", state, matrix), np.tile(bias, length)))
    lstm = [
        weights[f"decoder.rnn.{name}"].reshape(4, 128, -1)[_GATES].reshape(1, 512, -1)
        for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    ]
    biases, memory = np.concatenate(lstm[2:]).reshape(1, -1), map(graph.input, ("hidden", "cell"))
    state, *later = graph.add_many("LSTM", 3, state, *lstm[:2], biases, "", *memory, hidden_size=128)
    logits = graph.add("MatMul", graph.add("Relu", state), weights["decoder.decoder.2.weight"][0])
    graph.output(graph.add("Sigmoid", graph.add("Add", logits, weights["decoder.decoder.2.bias"])), *later)
    onnx.save(graph.model(), target)
