"""Downloads SmolLM2-360M-Instruct and converts it for llama.cpp. Usage: to_gguf.py OUTPUT"""

import json
import sys
from pathlib import Path

import gguf
import numpy
from huggingface_hub import hf_hub_download


def fetch(name):
    return Path(hf_hub_download("HuggingFaceTB/SmolLM2-360M-Instruct", name))


def tensors(path):
    """A safetensors file is the length of a JSON index, that index, and the data, which here is bfloat16."""
    content = path.read_bytes()
    data_start = 8 + int.from_bytes(content[:8], "little")
    index = json.loads(content[8:data_start])
    for name, entry in index.items():
        if name != "__metadata__":
            first, last = entry["data_offsets"]
            halves = numpy.frombuffer(content, "<u2", (last - first) // 2, data_start + first)
            yield name, (halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])


def interleaved(weights, heads):
    """llama.cpp rotates neighbouring rows of a head, where the original pairs its two halves."""
    rows = numpy.arange(len(weights)).reshape(heads, 2, -1).transpose(0, 2, 1)
    return weights[rows.ravel()]


config = json.loads(fetch("config.json").read_bytes())
tokenizer = json.loads(fetch("tokenizer.json").read_bytes())
vocabulary = [token for token, _ in sorted(tokenizer["model"]["vocab"].items(), key=lambda entry: entry[1])]
controls = {token["content"] for token in tokenizer["added_tokens"]}

out = gguf.GGUFWriter(sys.argv[1], "llama")
for add, key in [
    (out.add_block_count, "num_hidden_layers"),
    (out.add_head_count, "num_attention_heads"),
    (out.add_head_count_kv, "num_key_value_heads"),
    (out.add_context_length, "max_position_embeddings"),
    (out.add_embedding_length, "hidden_size"),
    (out.add_feed_forward_length, "intermediate_size"),
    (out.add_rope_freq_base, "rope_theta"),
    (out.add_layer_norm_rms_eps, "rms_norm_eps"),
    (out.add_bos_token_id, "bos_token_id"),
    (out.add_eos_token_id, "eos_token_id"),
]:
    add(config[key])
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre("smollm")
out.add_add_bos_token(False)
out.add_token_list(vocabulary)
out.add_token_merges(tokenizer["model"]["merges"])
out.add_token_types([gguf.TokenType.CONTROL if token in controls else gguf.TokenType.NORMAL for token in vocabulary])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
for name, weights in tensors(fetch("model.safetensors")):
    part = name.split(".")[-2]
    weights = interleaved(weights, heads[part]) if part in heads else weights
    name = names.get_name(name, try_suffixes=[".weight"])
    if weights.ndim == 1:
        out.add_tensor(name, weights)
    else:
        out.add_tensor(name, gguf.quantize(weights, gguf.GGMLQuantizationType.Q8_0), raw_dtype=gguf.GGMLQuantizationType.Q8_0)
out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
