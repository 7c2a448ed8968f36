"""Reads a Whisper model in Hugging Face's layout or in CTranslate2's. Both get CTranslate2's names."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper
from safetensors.numpy import load_file

from voicebench.files import read_data

# By CTranslate2's number for each.
_TYPES = ("FLOAT", "INT8", "INT16", "INT32", "FLOAT16", "BFLOAT16")
# Each part of a layer, and those of Hugging Face's that are joined to make it.
_PARTS = {
    "self_attention/layer_norm": ["self_attn_layer_norm"],
    "self_attention/linear_0": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
    "self_attention/linear_1": ["self_attn.out_proj"],
    "attention/layer_norm": ["encoder_attn_layer_norm"],
    "attention/linear_0": ["encoder_attn.q_proj"],
    "attention/linear_1": ["encoder_attn.k_proj", "encoder_attn.v_proj"],
    "attention/linear_2": ["encoder_attn.out_proj"],
    "ffn/layer_norm": ["final_layer_norm"],
    "ffn/linear_0": ["fc1"],
    "ffn/linear_1": ["fc2"],
}


@dataclass(frozen=True, slots=True)
class WhisperWeights:
    tensors: dict[str, Any]
    never: list[int]  # tokens that it may not write
    never_first: list[int]
    alignment_heads: list[list[int]]  # the layer and head of each that follows the audio

    def layers(self, side: str) -> list[str]:
        count = len({name.split("/")[1] for name in self.tensors if re.match(rf"{side}/layer_\d", name)})
        return [f"{side}/layer_{index}" for index in range(count)]

    def heads(self, side: str) -> int:
        return int(self.tensors[f"{side}/num_heads"])


def read_whisper(folder: Path) -> WhisperWeights:
    config = read_data(folder / "config.json")
    if (folder / "model.bin").is_file():
        never, never_first = config["suppress_ids"], config["suppress_ids_begin"]
        return WhisperWeights(_variables(folder / "model.bin"), never, never_first, config["alignment_heads"])
    generation = read_data(folder / "generation_config.json")
    never, never_first = generation["suppress_tokens"], generation["begin_suppress_tokens"]
    tensors = _renamed(load_file(folder / "model.safetensors"), config)
    return WhisperWeights(tensors, never, never_first, generation["alignment_heads"])


def _renamed(stored: dict[str, Any], config: dict[str, Any]) -> dict[str, Any]:
    stored = {name.removeprefix("model."): tensor for name, tensor in stored.items()}
    tensors = {"decoder/embeddings/weight": stored["decoder.embed_tokens.weight"]}
    parts = {f"encoder/{name}": [f"encoder.{name}"] for name in ("conv1", "conv2")}
    for side in ("encoder", "decoder"):
        tensors[f"{side}/num_heads"] = config[f"{side}_attention_heads"]
        tensors[f"{side}/position_encodings/encodings"] = stored[f"{side}.embed_positions.weight"]
        parts[f"{side}/layer_norm"] = [f"{side}.layer_norm"]
        parts |= {
            f"{side}/layer_{index}/{part}": [f"{side}.layers.{index}.{each}" for each in joined]
            for index in range(config[f"{side}_layers"])
            for part, joined in _PARTS.items()
            if side == "decoder" or not part.startswith("attention")
        }
    for name, joined in parts.items():
        weights = [stored[f"{each}.weight"] for each in joined]
        # Keys have no bias.
        biases = [stored.get(f"{each}.bias", np.zeros(len(weights[0]), np.float32)) for each in joined]
        weight, bias = ("gamma", "beta") if name.endswith("layer_norm") else ("weight", "bias")
        tensors[f"{name}/{weight}"], tensors[f"{name}/{bias}"] = map(np.concatenate, (weights, biases))
    return tensors


def _variables(model: Path) -> dict[str, Any]:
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
