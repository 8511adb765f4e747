"""The real gcsfs and aiohttp, against a server on loopback that answers as Cloud Storage's
documentation says."""

import gzip
import http.server
import json
import random
import re
import sys
import threading
from urllib.parse import unquote

import fsspec
import pytest

from tests.archives.builders import contents, jsonl_of, read, warc_of

PAGES = [b"<html>" + random.Random(number).randbytes(100_000) for number in range(100)]
TEXTS = [random.Random(number).randbytes(50_000).hex() for number in range(100)]


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        path, _, query = unquote(self.path).partition("?")
        name = path.rpartition("/")[2]
        if name not in server.objects:
            return self.answer(200, b"{}") if name == "o" else self.answer(404, b"{}")
        body, is_packed = server.objects[name]
        headers = {"Content-Encoding": "gzip"} if is_packed else {}
        if "/storage/" in path and "alt=media" not in query:
            facts = {"name": name, "bucket": "news", "size": str(len(body)), "generation": "1"}
            facts |= {"contentEncoding": "gzip"} if is_packed else {}
            return self.answer(200, json.dumps(facts).encode())
        server.downloads += 1
        refuses = "/storage/" in path and "gzip" not in self.headers["Accept-Encoding"]
        if is_packed and (server.transcodes or refuses):
            return self.answer(200, gzip.decompress(body))
        if wanted := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")):
            return self.answer(206, body[int(wanted[1]) : int(wanted[2]) + 1], headers)
        return self.answer(200, body, headers)

    def do_HEAD(self):
        self.answer(200, b"", {"Content-Encoding": "gzip"})

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    # The default class asks Google's own control service what kind of bucket this is.
    core = pytest.importorskip("gcsfs.core")
    monkeypatch.setitem(sys.modules["fsspec.registry"]._registry, "gs", core.GCSFileSystem)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.objects, server.downloads, server.transcodes = {}, 0, False
        server.url = f"http://127.0.0.1:{server.server_port}"
        settings = {"token": "anon", "endpoint_url": server.url}
        monkeypatch.setitem(fsspec.config.conf, "gs", settings)
        assert fsspec.filesystem("gs").base.startswith(server.url)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_an_object_costs_one_request_a_block(server):
    server.objects = {"a.warc": (warc_of(PAGES), False), "a.html": (PAGES[0], False)}
    assert contents(read("gs://news/a.html")) == PAGES[:1] and server.downloads == 1
    assert contents(read("gs://news/a.warc", unit_bytes=20 << 20)) == PAGES
    assert server.downloads == 1 + 4  # the head, and 10 MB in blocks of 4 MiB


@pytest.mark.parametrize("texts", [TEXTS[:1], TEXTS], ids=["small", "large"])
@pytest.mark.parametrize("how", ["as stored", "transcoded", "web server"])
def test_an_object_with_a_content_encoding_is_read_whole(server, texts, how):
    server.objects = {"a.jsonl": (gzip.compress(jsonl_of({"text": t} for t in texts), 1), True)}
    server.transcodes = how == "transcoded"
    url = f"{server.url}/a.jsonl" if how == "web server" else "gs://news/a.jsonl"
    assert contents(read(url, unit_bytes=4 << 20)) == texts
