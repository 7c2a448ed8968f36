"""Converts a Whisper model with CTranslate2's own writer, as users' folders and older caches were made."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

from voicebench.files import read_data


def write_ctranslate2(source: Path, target: Path) -> None:
    config, generation, tokenizer = (
        read_data(source / f"{name}.json") for name in ("config", "generation_config", "tokenizer")
    )
    weights = _Weights(load_file(source / "model.safetensors"))
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights.fill_stack(spec.encoder, "encoder")
    weights.fill_stack(spec.decoder, "decoder")
    weights.fill_linear(spec.encoder.conv1, "encoder.conv1")
    weights.fill_linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]

    ids = tokenizer["model"]["vocab"] | {added["content"]: added["id"] for added in tokenizer["added_tokens"]}
    timestamps = [f"<|{step / 50:.2f}|>" for step in range(config["vocab_size"] - len(ids))]
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__) + timestamps)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)


class _Weights:
    def __init__(self, tensors: dict[str, Any]) -> None:
        self._tensors = {name.removeprefix("model."): tensor for name, tensor in tensors.items()}

    def __getitem__(self, name: str) -> Any:
        return self._tensors[name].astype(np.float32, copy=False)

    def fill_stack(self, stack: Any, side: str) -> None:
        stack.position_encodings.encodings = self[f"{side}.embed_positions.weight"]
        self._fill_norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            self._fill_attention(layer.self_attention, f"{name}.self_attn", ("q k v", "out"))
            if side == "decoder":
                self._fill_attention(layer.attention, f"{name}.encoder_attn", ("q", "k v", "out"))
            self.fill_linear(layer.ffn.linear_0, f"{name}.fc1")
            self.fill_linear(layer.ffn.linear_1, f"{name}.fc2")
            self._fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def fill_linear(self, linear: Any, *fused: str) -> None:
        linear.weight = np.concatenate([self[f"{name}.weight"] for name in fused])
        linear.bias = np.concatenate([self._bias(name) for name in fused])

    def _bias(self, name: str) -> Any:
        if f"{name}.bias" in self._tensors:
            return self[f"{name}.bias"]
        return np.zeros(len(self[f"{name}.weight"]), np.float32)

    def _fill_attention(self, attention: Any, name: str, groups: tuple[str, ...]) -> None:
        for linear, group in zip(attention.linear, groups, strict=True):
            self.fill_linear(linear, *(f"{name}.{part}_proj" for part in group.split()))
        self._fill_norm(attention.layer_norm, f"{name}_layer_norm")

    def _fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self[f"{name}.weight"], self[f"{name}.bias"]
