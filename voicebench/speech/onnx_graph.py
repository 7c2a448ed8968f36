"""Writes ONNX graphs."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

_CONTRIB = "com.microsoft"
_CONTRIB_OPERATORS = ("MultiHeadAttention", "MatMulIntegerToFloat", "Gelu")


class GraphBuilder:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self) -> None:
        self._graph = helper.make_graph([], "graph", [], [])

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, *names: str) -> None:
        self._graph.output.extend(
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names
        )

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a name, or values that become a constant."""
        return self.add_many(operator, 1, *inputs, **attributes)[0]

    def add_many(self, operator: str, count: int, *inputs: Any, **attributes: Any) -> list[str]:
        names = [f"{operator}_{len(self._graph.node)}_{index}" for index in range(count)]
        given = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        domain = _CONTRIB if operator in _CONTRIB_OPERATORS else None
        self._graph.node.append(helper.make_node(operator, given, names, domain=domain, **attributes))
        return names

    def split(self, fused: str, count: int) -> list[str]:
        return self.add_many("Split", count, fused, axis=-1)

    def constant(self, values: Any) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def model(self) -> onnx.ModelProto:
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(self._graph, opset_imports=operators, ir_version=9)


def save_for_sharing(model: onnx.ModelProto, path: Path) -> None:
    """Puts the weights in a file of their own, also as they are packed for this CPU.

    onnxruntime maps that file into memory, so all processes share one copy. Another CPU packs its own.
    """
    options, weights = onnxruntime.SessionOptions(), path.with_suffix(".weights").name
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    # Further optimisation depends on the CPU, and is left until the model is opened.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", weights)
    options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
