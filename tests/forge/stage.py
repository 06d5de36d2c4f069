"""The two people, and a stand-in. With TWAIN_REAL_CLIENTS, by way of the real gh and glab."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from stand_in import TOKEN, Forge, GitHub, Json
from world import Person, World

REAL_CLIENTS = "TWAIN_REAL_CLIENTS" in os.environ


class Stage(World):
    kind: type[Forge]

    def setUp(self) -> None:
        super().setUp()
        self.bare = self.folder / "forge.git"
        self.author.git("init", "-q", "--bare", str(self.bare))
        self.forge = self.kind(self.bare)
        self.addCleanup(self.forge.close)
        self.origin = f"http://{self.kind.host}" if self.kind.host else self.forge.url
        for person in (self.author, self.reviewer):
            self.connect(person)
        self.push()

    def connect(self, person: Person) -> None:
        url = f"{self.origin}/author/r.git"
        with open(person.folder / ".git/config", "a") as config:
            config.write(
                f'[remote "origin"]\nurl = {url}\nfetch = +refs/heads/*:refs/remotes/origin/*\n'
                f'[url "{self.bare}"]\ninsteadOf = {url}\n'
            )
            config.write("" if self.kind.host else "[twain]\nforge = gitea\n")
        self.log_in(person, TOKEN + person.folder.name)
        if not REAL_CLIENTS:
            person.env |= {
                "PATH": f"{Path(__file__).resolve().parent}/clients:{person.env['PATH']}",
                "STAND_IN": self.forge.url,
            }
            return
        settings = self.folder / "config.yml"
        settings.write_text(
            "check_update: false\ntelemetry: false\nhost: gitlab.localhost\n"
            "hosts:\n  gitlab.localhost:\n"
            f"    api_host: {self.forge.url.removeprefix('http://')}\n    api_protocol: http\n"
        )
        settings.chmod(0o600)
        person.env |= {
            "GLAB_CONFIG_DIR": str(self.folder),
            "GH_TELEMETRY": "false",
            "HTTP_PROXY": self.forge.url,
            "HTTPS_PROXY": self.forge.url,
        }

    def log_in(self, person: Person, token: str) -> None:
        person.env |= {"GH_TOKEN": token, "GITLAB_TOKEN": token, "GITEA_TOKEN": token}

    def tearDown(self) -> None:
        if self.kind is GitHub and "TWAIN_GITHUB_LOG" in os.environ:
            with open(os.environ["TWAIN_GITHUB_LOG"], "a") as log:
                log.writelines(json.dumps(exchange) + "\n" for exchange in self.forge.log)

    def push(self) -> None:
        head = f"topic:{self.kind.pull_refs}/1/head"
        self.author.git("push", "-qf", "origin", "main", "topic", head)

    def query(self, text: str) -> list[Json]:
        with closing(sqlite3.connect(self.reviewer.folder / ".git/twain/review.db")) as db, db:
            return db.execute(text).fetchall()

    def let_time_pass(self) -> None:
        self.query("UPDATE pulls SET awaited_until = strftime('%s', 'now')")
