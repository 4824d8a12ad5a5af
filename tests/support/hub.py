"""A model hub of our own on the loopback address, and a language model small enough to make on the spot."""

import hashlib
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from safetensors.numpy import save
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

COMMIT = "a" * 40


def untrained_llama(seed=0):
    """Its files' contents, by name."""
    tokens = [*sorted(pre_tokenizers.ByteLevel.alphabet()), *(f"Ġ{letter}" for letter in "tyn")]
    merges = [("Ġ", letter) for letter in "tyn"]
    tokenizer = Tokenizer(models.BPE({token: number for number, token in enumerate(tokens)}, merges))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    size, random = 256, np.random.default_rng(seed)
    shapes = {"embed_tokens": (len(tokens), size), "norm": size}
    shapes |= {f"layers.0.{name}_layernorm": size for name in ("input", "post_attention")}
    shapes |= {f"layers.0.self_attn.{name}_proj": (size, size) for name in "qkvo"}
    shapes |= {f"layers.0.mlp.{name}_proj": (size, size) for name in ("gate", "up", "down")}
    weights = {f"model.{name}.weight": random.normal(0, 0.1, shape).astype("f") for name, shape in shapes.items()}
    config = {"architectures": ["LlamaForCausalLM"], "model_type": "llama", "hidden_act": "silu", "rms_norm_eps": 1e-5}
    config |= {"hidden_size": size, "intermediate_size": size, "num_attention_heads": 4, "num_hidden_layers": 1}
    return {
        "config.json": json.dumps(config, indent=1).encode(),
        "model.safetensors": save(weights),
        "tokenizer.json": tokenizer.to_str().encode(),
    }


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        hub.requests.append(self.path)
        if hub.down:
            return None
        if hub.refusals and hub.refused_part in f"{self.command} {self.path}":
            status, headers, body = hub.refusals.pop(0)
            self.send_response_only(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            return body
        if self.path.startswith("/api/"):
            files = [{"rfilename": name} for name in (*hub.files, "unwanted.txt")]
            body = json.dumps({"id": "x/y", "sha": COMMIT, "siblings": files, "cardData": {"license": "mit"}}).encode()
        else:
            body = hub.files.get(self.path.partition(f"/{COMMIT}/")[2])
        if body is None or "nothing" in self.path:
            self.send_error(404)
            return None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.knows_ranges else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(body) - start)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.end_headers()
        return body[start:]

    def do_GET(self):
        body = self.do_HEAD() or b""
        if self.path.endswith(".safetensors"):
            body = self.server.spoil(body)
            self.server.weights_sent += len(body)
        with suppress(ConnectionError):
            self.wfile.write(body)
        if self.path.endswith(".safetensors"):
            self.server.may_close.wait()

    do_CONNECT = do_GET  # as a proxy, it can only refuse

    def log_message(self, *arguments):
        pass


@contextmanager
def local_hub():
    """Every repository has `files`. `spoil` changes the weights on their way, and `down` drops each connection.

    Each of `refusals`, a status with headers and a body, answers one request that has `refused_part` in it.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.address, hub.files = f"http://127.0.0.1:{hub.server_port}", untrained_llama()
        hub.requests, hub.weights_sent, hub.down, hub.knows_ranges = [], 0, False, True
        hub.spoil, hub.may_close = (lambda body: body), threading.Event()
        hub.refusals, hub.refused_part = [], ""
        hub.may_close.set()
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.may_close.set()
            hub.shutdown()
