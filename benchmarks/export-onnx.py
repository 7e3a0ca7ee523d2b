"""Turns a BERT sentence-transformers model into an int8 ONNX folder for OnnxEmbeddingModel.

usage: export-onnx.py MODEL OUTPUT    (MODEL is a Hugging Face name or a folder)
needs: pip install numpy onnx safetensors, and huggingface_hub for a name

For models published only as safetensors. The graph is written directly, so PyTorch is not needed.
"""

import json
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

SETTINGS = [
    "config.json",
    "tokenizer.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "1_Pooling/config.json",
]
INPUTS = ["input_ids", "attention_mask"]


def quantize(weights, axis, levels):
    scale = np.maximum(np.abs(weights).max(axis=axis, keepdims=True), 1e-12) / levels
    return np.round(weights / scale).astype(np.int8), scale.astype(np.float32)


class Bert:
    def __init__(self, config, weights):
        self.config = config
        self.weights = {name.removeprefix("bert."): value for name, value in weights.items()}
        self.nodes = []
        self.constants = []

    def op(self, kind, *inputs, outputs=1, **attributes):
        names = [f"{kind}_{len(self.nodes)}_{i}" for i in range(outputs)]
        inputs = [x if isinstance(x, str) else self.constant(x) for x in inputs]
        self.nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names[0] if outputs == 1 else names

    def constant(self, value):
        dtype = np.float32 if isinstance(value, float) else np.int64 if isinstance(value, (int, list)) else None
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype), f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def dense(self, x, name):
        # Seven bits, because eight overflow the 16-bit sums of x86 processors without VNNI.
        weights, weight_scale = quantize(self.weights[f"{name}.weight"].T, axis=0, levels=63)
        values, scale, zero = self.op("DynamicQuantizeLinear", x, outputs=3)
        product = self.op("Cast", self.op("MatMulInteger", values, weights, zero), to=TensorProto.FLOAT)
        scaled = self.op("Mul", product, self.op("Mul", scale, weight_scale[0]))
        return self.op("Add", scaled, self.weights[f"{name}.bias"])

    def norm(self, x, name):
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.config["layer_norm_eps"])

    def embeddings(self):
        words, scales = quantize(self.weights["embeddings.word_embeddings.weight"], axis=1, levels=127)
        x = self.op("Cast", self.op("Gather", words, "input_ids"), to=TensorProto.FLOAT)
        x = self.op("Mul", x, self.op("Gather", scales, "input_ids"))
        positions = self.weights["embeddings.position_embeddings.weight"]
        positions = positions + self.weights["embeddings.token_type_embeddings.weight"][0]
        length = self.op("Shape", "input_ids", start=1)
        return self.norm(self.op("Add", x, self.op("Slice", positions, [0], length)), "embeddings")

    def attention(self, x, mask, name):
        heads, width = self.config["num_attention_heads"], self.config["hidden_size"]

        def split(part, order):
            by_head = self.op("Reshape", self.dense(x, f"{name}.self.{part}"), [0, 0, heads, width // heads])
            return self.op("Transpose", by_head, perm=order)

        scores = self.op("MatMul", split("query", [0, 2, 1, 3]), split("key", [0, 2, 3, 1]))
        scores = self.op("Add", self.op("Mul", scores, (width // heads) ** -0.5), mask)
        mixed = self.op("MatMul", self.op("Softmax", scores), split("value", [0, 2, 1, 3]))
        mixed = self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, width])
        return self.norm(self.op("Add", self.dense(mixed, f"{name}.output.dense"), x), f"{name}.output")

    def feed_forward(self, x, name):
        wide = self.dense(x, f"{name}.intermediate.dense")
        gate = self.op("Add", self.op("Erf", self.op("Div", wide, 2**0.5)), 1.0)
        gelu = self.op("Mul", self.op("Mul", wide, gate), 0.5)
        return self.norm(self.op("Add", self.dense(gelu, f"{name}.output.dense"), x), f"{name}.output")

    def model(self):
        padding = self.op("Sub", 1.0, self.op("Cast", "attention_mask", to=TensorProto.FLOAT))
        mask = self.op("Unsqueeze", self.op("Mul", padding, -10000.0), [1, 2])
        x = self.embeddings()
        for layer in range(self.config["num_hidden_layers"]):
            x = self.attention(x, mask, f"encoder.layer.{layer}.attention")
            x = self.feed_forward(x, f"encoder.layer.{layer}")
        self.nodes.append(helper.make_node("Identity", [x], ["last_hidden_state"]))
        shape = ["batch", "tokens"]
        graph = helper.make_graph(
            self.nodes,
            "bert",
            [helper.make_tensor_value_info(name, TensorProto.INT64, shape) for name in INPUTS],
            [helper.make_tensor_value_info("last_hidden_state", TensorProto.FLOAT, [*shape, self.config["hidden_size"]])],
            self.constants,
        )
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def main(model, output):
    source = Path(model)
    if not source.is_dir():
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        from huggingface_hub import snapshot_download

        source = Path(snapshot_download(model, allow_patterns=[*SETTINGS, "model.safetensors"]))
    config = json.loads((source / "config.json").read_bytes())
    if (config["model_type"], config.get("hidden_act")) != ("bert", "gelu"):
        sys.exit(f"{model} is not a BERT model with GELU activation, the only kind that this script exports")
    for name in SETTINGS:
        if (source / name).exists():
            (output / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, output / name)
    onnx.save(Bert(config, load_file(source / "model.safetensors")).model(), output / "model_quantized.onnx")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
