#!/usr/bin/env python3
"""The round trip against a real Gitea, from PATH, which is started on loopback."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stand_in import Json
from world import World

SETTINGS = """
[server]
HTTP_ADDR=127.0.0.1
HTTP_PORT={port}
ROOT_URL=http://127.0.0.1:{port}/
DISABLE_SSH=true
OFFLINE_MODE=true
[database]
DB_TYPE=sqlite3
[security]
INSTALL_LOCK=true
[cron.update_checker]
ENABLED=false
"""


def wait_until(condition: Callable[[], object]) -> None:
    end = time.time() + 300
    while time.time() < end:
        try:
            if condition():
                return
        except OSError:
            pass
        time.sleep(0.5)
    raise TimeoutError


class OnRealGitea(World):
    has_threads = False

    def start_gitea(self) -> None:
        home = Path(tempfile.mkdtemp(prefix="twain-gitea-"))
        self.addCleanup(shutil.rmtree, home)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        (home / "app.ini").write_text(SETTINGS.format(port=port))
        way: dict[str, Any] = {
            "env": {"PATH": os.environ["PATH"], "HOME": str(home), "USER": "nobody"},
            "cwd": home,
        }
        if os.getuid() == 0:  # as which Gitea will not run
            for path in (home, home / "app.ini"):
                shutil.chown(path, "nobody")
            way |= {"user": "nobody", "group": "nogroup", "extra_groups": []}
        gitea = ["gitea", "-w", str(home), "-c", str(home / "app.ini")]
        subprocess.check_output([*gitea, "migrate"], **way)
        for person in (self.author, self.reviewer):
            name = person.folder.name
            said = subprocess.check_output(
                [
                    *gitea,
                    "admin",
                    "user",
                    "create",
                    "--username",
                    name,
                    "--random-password",
                    "--email",
                    f"{name}@example.invalid",
                    "--must-change-password=false",
                    "--access-token",
                    "--access-token-scopes",
                    "all",
                ],
                text=True,
                **way,
            )
            person.env["GITEA_TOKEN"] = next(
                line for line in said.splitlines() if "Access token" in line
            ).split()[-1]
        server = subprocess.Popen([*gitea, "web"], stdout=subprocess.DEVNULL, **way)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        wait_until(lambda: self.ask("version"))

    def ask(self, path: str, body: Json = None, token: str = "", method: str | None = None) -> Json:
        headers = {
            "Authorization": f"token {token or self.author.env['GITEA_TOKEN']}",
            "Content-Type": "application/json",
        }
        request = urllib.request.Request(
            f"{self.url}/api/v1/{path}", body and json.dumps(body).encode(), headers, method=method
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.loads(reply.read() or "null")

    def setUp(self) -> None:
        super().setUp()
        self.start_gitea()
        self.ask("user/repos", {"name": "r"})
        for person in (self.author, self.reviewer):
            person.env["GIT_ALLOW_PROTOCOL"] = "http"
            person.git("remote", "add", "origin", f"{self.url}/author/r.git")
            person.git("config", "twain.forge", "gitea")
        self.author.git(
            "config", "http.extraHeader", f"Authorization: token {self.author.env['GITEA_TOKEN']}"
        )
        self.author.git("push", "-q", "origin", "main", "topic")
        wait_until(
            lambda: self.ask(
                "repos/author/r/pulls", {"title": "Change", "head": "topic", "base": "main"}
            )
        )

    def push(self) -> None:
        self.author.git("push", "-qf", "origin", "topic")
        head = self.author.git("rev-parse", "topic").strip()
        wait_until(lambda: head in self.author.git("ls-remote", "origin", "refs/pull/1/head"))

    def test_round_trip(self) -> None:
        self.round_trip()
        reviews = "repos/author/r/pulls/1/reviews"
        self.assertEqual(
            [review["state"] for review in self.ask(reviews)],
            ["REQUEST_CHANGES", "COMMENT", "APPROVED"],
        )
        self.assertIn(
            "your own", self.author.pr("--numstat") and self.author.pr("--submit=approve", status=2)
        )

        # Gitea would publish a draft with the next review. Only one of twain's own is cleared.
        self.reviewer.pr("--add-note", "f.c:12", "one more")
        token = self.reviewer.env["GITEA_TOKEN"]
        for body, status in [("half a thought", 2), ("one more\n\n<!-- twain:0123 -->", 0)]:
            draft = self.ask(
                reviews,
                {
                    "event": "PENDING",
                    "body": body,
                    "comments": [{"path": "f.c", "new_position": 12, "body": body}],
                },
                token,
            )
            self.reviewer.pr("--submit=comment", status=status)
            if status:
                self.assertEqual(
                    self.ask(f"{reviews}/{draft['id']}", None, token)["state"], "PENDING"
                )
                self.ask(f"{reviews}/{draft['id']}", None, token, "DELETE")
        self.assertEqual(self.author.pr("--notes").count("one more"), 1)


if __name__ == "__main__":
    unittest.main()
