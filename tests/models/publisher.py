"""A publisher on the loopback address that misbehaves on request."""

import hashlib
import io
import random
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from gamemaster.models.catalogue import File

VOSK_FILES = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")


def vosk_zip(seed=0, extra=()):
    chance, buffer = random.Random(seed), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in VOSK_FILES:
            archive.writestr(f"vosk-model-small-ko/{name}", chance.randbytes(40_000))
        for entry in extra:
            archive.writestr(entry, "surprise")
    return buffer.getvalue()


def listed(name, data):
    return File(name, len(data), f"sha256:{hashlib.sha256(data).hexdigest()}")


class Publisher(ThreadingHTTPServer):
    """Serves `files` by their last name. Each request takes the next of `faults`, if any is left."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = []
        self.offsets = []
        self.asked = threading.Event()
        self.release = threading.Event()

    def handle_error(self, request, client_address):
        """Clients hang up on a stalled server."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fault = self.server.faults.pop(0) if self.server.faults else None
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").removesuffix("-"))
        self.server.offsets.append(start)
        self.server.asked.set()
        data = self.server.files[self.path.rpartition("/")[2]]
        if isinstance(fault, int) or start >= len(data):
            self.send_error(fault or 416)
            return
        if fault in ("silent", "slow"):
            self.server.release.wait(30 if fault == "silent" else 0.6)
        start = 0 if fault == "no_ranges" else start
        body = data[start:]
        body = {"wrong": body[:999] + bytes(9) + body[1008:], "endless": body * 5, "page": b"<p>Sign in"}.get(
            fault, body
        )
        self.send_response(206 if start else 200)
        self.send_header("Content-Type", "text/html" if fault == "page" else "application/octet-stream")
        if fault != "cut_unmeasured":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault in ("cut", "cut_unmeasured", "stall") else body)
        if fault == "stall":
            self.server.release.wait(30)

    def log_message(self, *_):
        pass
