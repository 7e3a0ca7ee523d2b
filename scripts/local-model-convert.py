"""Converts a model of the SmolLM2 family from safetensors to GGUF, for scripts/local-model.

usage: local-model-convert.py FOLDER [OUTPUT]    (without OUTPUT, only checks that it can)

llama.cpp's own converter knows far more models, but needs PyTorch and is not in its packages.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np

TYPES = {
    "BF16": (np.uint16, gguf.GGMLQuantizationType.BF16),
    "F16": (np.float16, gguf.GGMLQuantizationType.F16),
    "F32": (np.float32, gguf.GGMLQuantizationType.F32),
}


def check(config, tokenizer):
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    if (
        config.get("model_type") != "llama"
        or config.get("rope_scaling")
        or [step["type"] for step in steps] != ["Digits", "ByteLevel"]
    ):
        sys.exit("local-model: only SmolLM2 models can be converted; name a repository with GGUF files")


def add_shape(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def add_tokenizer(writer, config, tokenizer, chat_template):
    tokens = {index: text for text, index in tokenizer["model"]["vocab"].items()}
    tokens.update({token["id"]: token["content"] for token in tokenizer["added_tokens"]})
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    ids = range(config["vocab_size"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([tokens[i] for i in ids])
    writer.add_token_types([gguf.TokenType.CONTROL if i in special else gguf.TokenType.NORMAL for i in ids])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if chat_template:
        writer.add_chat_template(chat_template)


def read_tensors(path):
    """Maps the file instead of using the safetensors package, whose NumPy reader lacks bfloat16."""
    data = np.memmap(path, mode="r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    for name, entry in json.loads(data[8:start].tobytes()).items():
        if name != "__metadata__":
            dtype, kind = TYPES[entry["dtype"]]
            begin, end = entry["data_offsets"]
            yield name, data[start + begin : start + end].view(dtype).reshape(entry["shape"]), kind


def interleave(weights, heads):
    """Transformers rotates the two halves of each head; llama.cpp rotates neighbouring pairs."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer, config, folder):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for path in sorted(folder.glob("*.safetensors")):
        for name, weights, kind in read_tensors(path):
            if name.endswith("q_proj.weight"):
                weights = interleave(weights, config["num_attention_heads"])
            elif name.endswith("k_proj.weight"):
                weights = interleave(weights, config["num_key_value_heads"])
            elif weights.ndim == 1:  # llama.cpp wants norms in full precision
                weights, kind = gguf.dequantize(weights.view(np.uint8), kind), gguf.GGMLQuantizationType.F32
            writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), weights, raw_dtype=kind)


def main(folder, output=None):
    config, tokenizer, tokenizer_config = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("config", "tokenizer", "tokenizer_config")
    )
    check(config, tokenizer)
    if output is None:
        return
    writer = gguf.GGUFWriter(output, "llama")
    add_shape(writer, config)
    add_tokenizer(writer, config, tokenizer, tokenizer_config.get("chat_template"))
    add_weights(writer, config, folder)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
