"""Serves one tiny package each to cargo, npm, pip and Go, on a port of the loopback that it prints."""

import hashlib
import io
import json
import tarfile
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def tarball(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def pages(base):
    crate = tarball(
        {
            "answer-1.0.0/Cargo.toml": '[package]\nname = "answer"\nversion = "1.0.0"\n',
            "answer-1.0.0/src/lib.rs": "pub const ANSWER: u8 = 42;",
        }
    )
    listed = {"name": "answer", "vers": "1.0.0", "deps": [], "features": {}, "cksum": hashlib.sha256(crate).hexdigest()}
    manifest = {"name": "answer", "version": "1.0.0"}
    node = tarball({"package/package.json": json.dumps(manifest), "package/index.js": "module.exports = 42;"})
    release = manifest | {"dist": {"tarball": f"{base}/npm/answer.tgz", "shasum": hashlib.sha1(node).hexdigest()}}
    wheel = zipped(
        {
            "answer.py": "ANSWER = 42",
            "answer-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: answer\nVersion: 1.0\n",
            "answer-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "answer-1.0.dist-info/RECORD": "",
        }
    )
    module, go_mod = "/go/packages.test/answer/@v", "module packages.test/answer\n"
    source = {"go.mod": go_mod, "answer.go": "package answer\n\nconst Answer = 42\n"}
    return {
        "/cargo/config.json": json.dumps({"dl": f"{base}/crates"}),
        "/cargo/an/sw/answer": json.dumps(listed),
        "/crates/answer/1.0.0/download": crate,
        "/npm/answer": json.dumps({"name": "answer", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": release}}),
        "/npm/answer.tgz": node,
        "/pip/answer/": '<a href="answer-1.0-py3-none-any.whl">answer-1.0-py3-none-any.whl</a>',
        "/pip/answer/answer-1.0-py3-none-any.whl": wheel,
        f"{module}/list": "v1.0.0\n",
        f"{module}/v1.0.0.info": json.dumps({"Version": "v1.0.0"}),
        f"{module}/v1.0.0.mod": go_mod,
        f"{module}/v1.0.0.zip": zipped({f"packages.test/answer@v1.0.0/{name}": text for name, text in source.items()}),
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = PAGES.get(self.path)
        body = page.encode() if isinstance(page, str) else page or b""
        self.send_response(404 if page is None else 200)
        self.send_header("Content-Type", "text/html" if self.path.endswith("/") else "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
PAGES = pages(f"http://packages.test:{server.server_port}")
print(server.server_port, flush=True)
server.serve_forever()
