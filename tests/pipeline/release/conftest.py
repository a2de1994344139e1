import base64
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

REPO = "me/pairs"


class Hub(BaseHTTPRequestHandler):
    """As much of the hub's HTTP interface as an upload to one dataset uses."""

    def do_GET(self):
        hub = self.server
        hub.requests += 1
        if hub.private is None:
            self.reply({"error": "Repository not found"}, 404)
        elif self.path.startswith(f"/api/datasets/{REPO}"):
            siblings = [{"rfilename": name} for name in hub.files]
            self.reply({"id": REPO, "sha": self.sha, "private": hub.private, "siblings": siblings})
        else:
            self.reply(hub.files[self.path.partition(f"/resolve/{self.sha}/")[2]])

    def do_HEAD(self):
        self.do_GET()

    def do_POST(self):
        hub = self.server
        hub.requests += 1
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Authorization"] != "Bearer made-up":
            self.reply({"error": "Invalid token"}, 403)
        elif self.path == "/api/repos/create":
            exists = hub.private is not None
            if not exists:
                hub.private = json.loads(body).get("visibility") == "private"
            self.reply({"url": f"{hub.url}/datasets/{REPO}"}, 409 if exists else 200)
        elif "/preupload/" in self.path:
            mode = {"uploadMode": "regular", "shouldIgnore": False}
            self.reply({"files": [file | mode for file in json.loads(body)["files"]]})
        elif "/commit/" in self.path:
            self.commit(map(json.loads, body.splitlines()))
        else:
            self.reply({})

    def commit(self, lines):
        hub = self.server
        for line in lines:
            value = line["value"]
            if line["key"] == "file":
                hub.files[value["path"]] = base64.b64decode(value["content"])
            elif line["key"] == "deletedFile":
                del hub.files[value["path"]]
        hub.commits += 1
        url = f"{hub.url}/datasets/{REPO}/commit/{self.sha}"
        self.reply({"commitUrl": url, "commitOid": self.sha})

    @property
    def sha(self):
        return f"{self.server.commits:040}"

    def reply(self, content, status=200):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", self.sha)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.files, server.private, server.commits, server.requests = {}, None, 0, 0
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
