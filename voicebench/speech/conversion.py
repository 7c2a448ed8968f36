"""The one-off change that turns a downloaded voice into the form that we run."""

from pathlib import Path

import onnx
from onnx import TensorProto, helper

from voicebench.speech.onnx_graph import save_for_sharing


def patch_voice(source: Path, target: Path) -> None:
    """Make a piper voice repeatable, and make it tell how long each phoneme lasts.

    The graph draws its own noise. Each draw becomes a read, wrapping round, of a new input.
    """
    model = onnx.load(source)
    graph = model.graph
    for name, value in (("noise/start", 0), ("noise/step", 1)):
        graph.initializer.append(helper.make_tensor(name, TensorProto.INT64, [], [value]))
    graph.input.append(helper.make_tensor_value_info("noise", TensorProto.FLOAT, [None]))
    nodes = [helper.make_node("Size", ["noise"], ["noise/size"])]
    for node in graph.node:
        like, out = node.input[:1], node.output[0]
        if node.op_type == "RandomNormalLike":
            nodes += [
                helper.make_node("Shape", like, [f"{out}/shape"]),
                helper.make_node("Size", like, [f"{out}/size"]),
                helper.make_node("Range", ["noise/start", f"{out}/size", "noise/step"], [f"{out}/count"]),
                helper.make_node("Mod", [f"{out}/count", "noise/size"], [f"{out}/index"]),
                helper.make_node("Gather", ["noise", f"{out}/index"], [f"{out}/flat"]),
                helper.make_node("Reshape", [f"{out}/flat", f"{out}/shape"], [out]),
            ]
        else:
            nodes.append(node)
    (rounded_durations,) = (node.output[0] for node in nodes if node.op_type == "Ceil")
    nodes.append(helper.make_node("Identity", [rounded_durations], ["durations"]))
    graph.output.append(helper.make_tensor_value_info("durations", TensorProto.FLOAT, None))
    del graph.node[:]
    graph.node.extend(nodes)
    save_for_sharing(model, target)
