"""GitHub, GitLab and Gitea on loopback, for one pull request in a real repository.

Each is as strict, or as lax, as its original is known to be. A token is its user's name, after
TOKEN. Pages are short, so that every list has several.
"""

import hashlib
import json
import re
import subprocess
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

Json = Any
TOKEN = "secret-token-of-"
PAGE = 3
DESCRIPTION = (
    "Why \x1b]0;title\x07 it matters.\r\n"
    "diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b"
)


class Refusal(Exception):
    def __init__(self, status: int, message: str):
        self.status, self.message = status, message


def demand(condition: object, status: int, message: str) -> None:
    if not condition:
        raise Refusal(status, message)


@dataclass
class Entry:
    """A comment, or a review's summary."""

    user: str
    body: str
    path: str = ""
    is_old: bool = False
    line: int = 0
    start: int = 0
    commit: str = ""
    state: str = ""  # of a review
    review: int = 0
    thread: int = 0
    is_draft: bool = False
    resolved: bool = False
    position: Json = None
    id: int = 0


@dataclass
class Fault:
    """Strikes the request that matches, after `skip` others have."""

    pattern: str
    status: int = 0
    message: str = "trouble"
    works: bool = False
    skip: int = 0
    on_arrival: Callable[[], object] = lambda: None
    over: threading.Event = field(default_factory=threading.Event)


@dataclass
class Line:
    sign: str
    old: int
    new: int
    hunk: int


class Forge:
    root, host, pull_refs = "", "", "refs/pull"

    def __init__(self, repository: Path):
        self.repository = repository
        self.entries: list[Entry] = []
        self.known: dict[tuple[str, ...], str] = {}
        self.faults: list[Fault] = []
        self.log: list[Json] = []
        self.approvers: set[str] = set()
        self.hidden = 0  # entries that start each list, and are left out of its pages
        self.last_id = 5_000_000_000
        self.lock = threading.Lock()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        setattr(self.server, "forge", self)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self) -> None:
        self.server.shutdown()
        self.server.server_close()

    def git(self, *words: str) -> str:
        """The answer holds until the next push."""
        key = (self.head(), self.target(), *words)
        if key not in self.known:
            command = ["git", "-c", "core.quotePath=false", "-C", str(self.repository), *words]
            self.known[key] = subprocess.check_output(command, text=True).rstrip("\n")
        return self.known[key]

    def head(self) -> str:
        return (self.repository / "refs/heads/topic").read_text().strip()

    def target(self) -> str:
        return (self.repository / "refs/heads/main").read_text().strip()

    def base(self) -> str:
        return self.git("merge-base", "main", "topic")

    def files(self) -> list[tuple[str, str, str]]:
        found = []
        for part in ("\n" + self.git("diff", "-M", "main...topic")).split("\ndiff --git ")[1:]:
            old, new = re.findall(r"^a/(.*) b/(.*)", part)[0]
            found.append((old, new, part[part.index("\n@@") + 1:] if "\n@@" in part else ""))
        return found

    def lines(self, path: str) -> list[Line]:
        lines, old, new, hunk = [], 0, 0, 0
        for text in "".join(hunks for _, name, hunks in self.files() if name == path).split("\n"):
            if header := re.match(r"@@ -(\d+)\S* \+(\d+)", text):
                old, new, hunk = int(header[1]), int(header[2]), hunk + 1
            elif text[:1] in ("+", "-", " "):
                lines.append(Line(text[0], old, new, hunk))
                old, new = old + (text[0] != "+"), new + (text[0] != "-")
        return lines

    def add(self, entry: Entry) -> Entry:
        self.last_id += 1
        entry.id = self.last_id
        entry.thread = entry.thread or entry.id
        entry.commit = entry.commit or self.head()
        self.entries.append(entry)
        return entry

    def find(self, number: str | int) -> Entry:
        found = [entry for entry in self.entries if entry.id == int(number)]
        demand(found, 404, "Not Found")
        return found[0]

    def comment(self, user: str, body: str, path: str, line: int, is_draft: bool = False) -> Entry:
        """As if from a browser."""
        review = self.add(
            Entry(user, "", state="PENDING" if is_draft else "COMMENTED", is_draft=is_draft)
        )
        return self.add(Entry(user, body, path, line=line, review=review.id, is_draft=is_draft))

    def public(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.is_draft]

    def answer(self, user: str, route: str, body: Json) -> Json:
        raise NotImplementedError

    def page_headers(self, page: int, total: int) -> dict[str, str]:
        raise NotImplementedError

    def dress(self, route: str, answer: Json) -> tuple[int, Json]:
        """Gives an answer its status, and the fields that twain does not read."""
        return 204 if answer is None else 200, answer


def stamp(entry: Entry) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(entry.id - 3_300_000_000))


class Hub(Forge):
    """What GitHub and Gitea share."""

    def pull(self, number: int = 1) -> Json:
        return {
            "number": number,
            "title": f"Change {number}",
            "body": DESCRIPTION,
            "state": "open",
            "user": {"login": "author"},
            "html_url": f"http://forge.invalid/author/r/pull/{number}",
            "head": {
                "ref": "topic" if number == 1 else f"other-{number}",
                "sha": self.head() if number == 1 else "1" * 40,
            },
            "base": {
                "ref": "main",
                "sha": self.target() if number == 1 else "2" * 40,
            },
        }

    def common(self, entry: Entry) -> Json:
        return {
            "id": entry.id,
            "user": {"login": entry.user},
            "body": entry.body,
            "submitted_at" if entry.state else "created_at": stamp(entry),
        }

    def review(self, entry: Entry) -> Json:
        return self.common(entry) | {"state": entry.state, "commit_id": entry.commit}

    def pending(self, user: str) -> list[Entry]:
        return [e for e in self.entries if e.state == "PENDING" and e.user == user]

    def answer(self, user: str, route: str, body: Json) -> Json:
        if route == "GET /repos/author/r/pulls":
            return [self.pull(number) for number in range(5, 0, -1)]
        if route == "GET /repos/author/r/pulls/1":
            return self.pull()
        if route == "GET /repos/author/r/issues/1/comments":
            return [self.common(e) for e in self.entries if not e.state and not e.path]
        demand(route == "GET /repos/author/r/pulls/1/reviews", 404, "Not Found")
        return [
            self.review(e) for e in self.entries if e.state and (not e.is_draft or e.user == user)
        ]


def overlaid(below: Json, above: Json) -> Json:
    if isinstance(above, list):
        return [overlaid(below, part) for part in above]
    if isinstance(below, dict) and isinstance(above, dict):
        return below | {
            key: overlaid(below[key], part) if key in below else part for key, part in above.items()
        }
    return above


class GitHub(Hub):
    host = "github.localhost"
    # The fields that @octokit/openapi requires of each kind of reply, with empty values.
    required = json.loads(Path(__file__).with_name("github_required.json").read_text())
    kinds = {
        "/pulls$": "pull-request-simple",
        "/pulls/1$": "pull-request",
        "/reviews$": "pull-request-review",
        "/issues/": "issue-comment",
        "/comments": "pull-request-review-comment",
        "/files$": "diff-entry",
    }

    def dress(self, route: str, answer: Json) -> tuple[int, Json]:
        kind = next((kind for end, kind in self.kinds.items() if re.search(end, route)), None)
        status = 201 if re.match("POST .*/comments", route) else 200
        return status, overlaid(self.required.get(kind), answer)

    def page_headers(self, page: int, total: int) -> dict[str, str]:
        return {"Link": f'<{self.url}/elsewhere>; rel="next"'} if page * PAGE < total else {}

    def on_code(self, entry: Entry) -> Json:
        side = "LEFT" if entry.is_old else "RIGHT"
        value = self.common(entry) | {
            "path": entry.path,
            "original_commit_id": entry.commit,
            "side": side,
            "diff_hunk": entry.position or "",
            "pull_request_review_id": entry.review or None,
            "original_line": entry.line or 1,
            "original_start_line": entry.start or None,
            "subject_type": "line" if entry.line else "file",
        }
        return (
            value
            | ({"start_side": side} if entry.start else {})
            | ({"in_reply_to_id": entry.thread} if entry.thread != entry.id else {})
        )

    def hunk_of(self, path: str, side: str, number: int) -> int:
        hunks = [
            line.hunk
            for line in self.lines(path)
            if (line.sign == "-") == (side == "LEFT")
            and number == (line.old if side == "LEFT" else line.new)
        ]
        demand(hunks, 422, "Line could not be resolved")
        return hunks[0]

    def add_review(self, user: str, body: Json) -> Json:
        demand(not self.pending(user), 422, "User can only have one pending review")
        demand(body["commit_id"] == self.head(), 422, "The commit is not part of the pull request")
        demand(body["body"] or body["event"] == "APPROVE", 422, "Body is required")
        demand(
            user != "author" or body["event"] == "COMMENT",
            422,
            "Can not approve your own pull request",
        )
        for c in body["comments"]:
            hunk = self.hunk_of(c["path"], c["side"], c["line"])
            demand(
                "start_line" not in c
                or hunk == self.hunk_of(c["path"], c["start_side"], c["start_line"]),
                422,
                "Start line must be part of the same hunk",
            )
        state = {
            "COMMENT": "COMMENTED",
            "APPROVE": "APPROVED",
            "REQUEST_CHANGES": "CHANGES_REQUESTED",
        }
        review = self.add(Entry(user, body["body"], state=state[body["event"]]))
        for c in body["comments"]:
            self.add(
                Entry(
                    user,
                    c["body"],
                    c["path"],
                    c["side"] == "LEFT",
                    c["line"],
                    c.get("start_line", 0),
                    review=review.id,
                )
            )
        return self.review(review)

    def graphql(self, query: str, variables: Json) -> Json:
        if mutation := re.search(r"(un)?resolveReviewThread", query):
            self.find(variables["id"].removeprefix("PRRT_")).resolved = not mutation[1]
            return {"data": {mutation[0]: {"thread": {"id": variables["id"]}}}}
        heads = [e for e in self.entries if e.path and e.thread == e.id]
        start = int(variables["after"] or 0)
        nodes = [
            {
                "id": f"PRRT_{e.id}",
                "isResolved": e.resolved,
                "comments": {"nodes": [{"fullDatabaseId": str(e.id)}]},
            }
            for e in heads[start:start + PAGE]
        ]
        more = {"hasNextPage": start + PAGE < len(heads), "endCursor": str(start + PAGE)}
        return {
            "data": {
                "repository": {"pullRequest": {"reviewThreads": {"pageInfo": more, "nodes": nodes}}}
            }
        }

    def answer(self, user: str, route: str, body: Json) -> Json:
        short = route.replace("/repos/author/r/pulls/1/", "")
        if route == "POST /graphql":
            return self.graphql(body["query"], body["variables"])
        if short == "GET files":
            return [
                {"filename": new}
                | ({"patch": hunks} if hunks else {})
                | ({"previous_filename": old} if old != new else {})
                for old, new, hunks in self.files()
            ]
        if short == "GET comments":
            return [
                self.on_code(e)
                for e in self.entries
                if e.path and (not e.is_draft or e.user == user)
            ]
        if short == "POST reviews":
            return self.add_review(user, body)
        if short == "POST comments":
            demand(
                body["subject_type"] == "file"
                and body["path"] in [new for _, new, _ in self.files()],
                422,
                "Path could not be resolved",
            )
            return self.on_code(self.add(Entry(user, body["body"], body["path"])))
        if reply := re.fullmatch(r"POST comments/(\d+)/replies", short):
            to = self.find(reply[1])
            demand(to.thread == to.id, 422, "Replies to replies are not supported")
            return self.on_code(
                self.add(
                    Entry(
                        user,
                        body["body"],
                        to.path,
                        to.is_old,
                        to.line,
                        commit=to.commit,
                        thread=to.id,
                    )
                )
            )
        return super().answer(user, route, body)


class Gitea(Hub):
    root = "/api/v1"

    def page_headers(self, page: int, total: int) -> dict[str, str]:
        return {"X-Total-Count": str(total)}

    def review(self, entry: Entry) -> Json:
        return super().review(entry) | {
            "comments_count": sum(e.review == entry.id for e in self.entries)
        }

    def add_review(self, user: str, body: Json) -> Json:
        """It takes any position, and publishes what was pending."""
        demand(
            user != "author" or body["event"] == "COMMENT",
            422,
            "approve your own pull is not allowed",
        )
        demand(
            body["body"] or body["comments"] or body["event"] == "APPROVED",
            422,
            "review requires a body",
        )
        review = (
            self.pending(user) or [self.add(Entry(user, "", state="PENDING", is_draft=True))]
        )[0]
        for c in body["comments"]:
            self.add(
                Entry(
                    user,
                    c["body"],
                    c["path"],
                    "old_position" in c,
                    c.get("old_position") or c["new_position"],
                    review=review.id,
                    is_draft=True,
                )
            )
        if body["event"] in ("COMMENT", "APPROVED", "REQUEST_CHANGES"):
            review.state, review.body = body["event"], body["body"]
            for entry in self.entries:
                entry.is_draft &= review.id not in (entry.id, entry.review)
        return self.review(review)

    def answer(self, user: str, route: str, body: Json) -> Json:
        short = route.replace("/repos/author/r/pulls/1", "")
        if route == "GET /user":
            return {"login": user}
        if short == "GET .diff":
            return self.git("diff", "-M", "main...topic")
        if short == "POST /reviews":
            return self.add_review(user, body)
        if found := re.fullmatch(r"DELETE /reviews/(\d+)", short):
            self.entries = [e for e in self.entries if int(found[1]) not in (e.id, e.review)]
            return None
        if found := re.fullmatch(r"GET /reviews/(\d+)/comments", short):
            return [
                self.common(e)
                | {
                    "path": e.path,
                    "original_position" if e.is_old else "position": e.line,
                    "diff_hunk": e.position or "",
                    "resolver": {"login": "author"} if e.resolved else None,
                }
                for e in self.entries
                if e.review == int(found[1])
            ]
        return super().answer(user, route, body)


class GitLab(Forge):
    root, host, pull_refs = "/api/v4", "gitlab.localhost", "refs/merge-requests"

    def page_headers(self, page: int, total: int) -> dict[str, str]:
        return {"X-Next-Page": str(page + 1) if page * PAGE < total else ""}

    def comment(self, user: str, body: str, path: str, line: int, is_draft: bool = False) -> Entry:
        position = {
            "position_type": "text",
            "head_sha": self.head(),
            "new_path": path,
            "new_line": line,
        }
        return self.add(Entry(user, body, path, line=line, is_draft=is_draft, position=position))

    def pull(self, number: int) -> Json:
        return {
            "iid": number,
            "title": f"Change {number}",
            "description": DESCRIPTION,
            "state": "opened",
            "author": {"username": "author"},
            "web_url": "http://forge.invalid/author/r/-/merge_requests/1",
            "source_branch": "topic" if number == 1 else f"other-{number}",
            "target_branch": "main",
            "sha": self.head() if number == 1 else "1" * 40,
        }

    def refs(self) -> Json:
        return {
            "base_sha": self.base(),
            "start_sha": self.target(),
            "head_sha": self.head(),
        }

    def place(self, entry: Entry, position: Json) -> None:
        demand(self.refs().items() <= position.items(), 400, "position is incomplete")
        demand(
            (position["old_path"], position["new_path"]) in [file[:2] for file in self.files()],
            400,
            "no such file",
        )
        entry.path, entry.position = position["new_path"], position
        if position["position_type"] == "file":
            return
        lines = self.lines(entry.path)
        numbers = [
            (line.old if line.sign != "+" else None, line.new if line.sign != "-" else None)
            for line in lines
        ]
        demand(
            (position.get("old_line"), position.get("new_line")) in numbers,
            400,
            "line_code must be a valid line code",
        )
        entry.is_old = "new_line" not in position
        entry.line = position["old_line" if entry.is_old else "new_line"]
        digest = hashlib.sha1(entry.path.encode()).hexdigest()
        codes = {f"{digest}_{line.old}_{line.new}": pair for line, pair in zip(lines, numbers)}
        for name, end in position.get("line_range", {}).items():
            demand(end["line_code"] in codes, 400, "line_range is invalid")
            if name == "start":
                entry.start = codes[end["line_code"]][not entry.is_old] or 0

    def note(self, entry: Entry) -> Json:
        return {
            "id": entry.id,
            "body": entry.body,
            "author": {"username": entry.user},
            "system": entry.user == "system",
            "created_at": stamp(entry).replace("Z", ".000+00:00"),
            "position": entry.position,
            "resolvable": bool(self.find(entry.thread).path),
            "resolved": self.find(entry.thread).resolved,
        }

    def drafts(self, user: str, route: str, body: Json) -> Json:
        drafts = [e for e in self.entries if e.is_draft and e.user == user]
        if route == "GET ":
            return [{"id": e.id, "note": e.body} for e in drafts]
        if route == "POST ":
            entry = Entry(
                user,
                body["note"],
                is_draft=True,
                thread=int(body.get("in_reply_to_discussion_id", "0"), 16),
            )
            if "position" in body:
                self.place(entry, body["position"])
            return {"id": self.add(entry).id}
        if route.startswith("DELETE"):
            self.entries.remove(self.find(route.split("/")[1]))
        else:
            for entry in (
                drafts if route == "POST /bulk_publish" else [self.find(route.split("/")[1])]
            ):
                entry.is_draft = False
        return None

    def answer(self, user: str, route: str, body: Json) -> Json:
        short = route.replace("/projects/author%2Fr/merge_requests", "")
        if route == "GET /user":
            return {"username": user}
        if short == "GET ":
            return [self.pull(number) for number in range(5, 0, -1)]
        if short == "GET /1":
            return self.pull(1) | {"diff_refs": self.refs()}
        if short == "GET /1/diffs":
            return [
                {"old_path": old, "new_path": new, "diff": hunks}
                for old, new, hunks in self.files()
            ]
        if short == "GET /1/discussions":
            return [
                {
                    "id": f"{head.id:040x}",
                    "notes": [self.note(e) for e in self.public() if e.thread == head.id],
                }
                for head in self.public()
                if head.thread == head.id
            ]
        if short.startswith("PUT /1/discussions/"):
            self.find(int(short[-40:], 16)).resolved = body["resolved"]
            return {}
        if "/1/draft_notes" in short:
            return self.drafts(user, short.replace("/1/draft_notes", ""), body)
        if short == "GET /1/approvals":
            return {"approved_by": [{"user": {"username": name}} for name in self.approvers]}
        demand(short in ("POST /1/approve", "POST /1/unapprove"), 404, "404 Not Found")
        demand((user in self.approvers) == ("unapprove" in short), 401, "401 Unauthorized")
        demand(user in self.approvers or body["sha"] == self.head(), 409, "SHA does not match")
        self.approvers ^= {user}
        self.add(Entry("system", "changed their approval"))
        return {}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass

    def read_body(self) -> Json:
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        while self.headers.get("Transfer-Encoding") == "chunked":
            size = int(self.rfile.readline(), 16)
            data += self.rfile.read(size + 2)[:size]
            if size == 0:
                break
        return json.loads(data) if data else None

    def work(self, forge: Forge, route: str, body: Json) -> tuple[int, Json, dict[str, str]]:
        token = (
            self.headers.get("Authorization") or self.headers.get("Private-Token") or "-"
        ).split()[-1]
        demand(token.startswith(TOKEN), 401, f"Bad credentials: {token}")
        with forge.lock:
            answer = forge.answer(token.removeprefix(TOKEN), route, body)
        headers = {}
        if isinstance(answer, list):
            page = int(parse_qs(urlsplit(self.path).query).get("page", ["1"])[0])
            headers = forge.page_headers(page, forge.hidden + len(answer))
            end = page * PAGE - forge.hidden
            answer = answer[max(end - PAGE, 0):max(end, 0)]
        return *forge.dress(route, answer), headers

    def serve(self) -> None:
        forge: Forge = getattr(self.server, "forge")
        route = f"{self.command} {urlsplit(self.path).path.removeprefix(forge.root)}"
        body = self.read_body()
        fault = next((f for f in forge.faults if re.search(f.pattern, route)), None)
        if fault:
            fault.skip -= 1
            fault = fault if fault.skip < 0 else None
        try:
            if fault:
                forge.faults.remove(fault)
                fault.on_arrival()
                if fault.works:
                    self.work(forge, route, body)
                fault.over.set()
                raise Refusal(fault.status, fault.message)
            status, answer, headers = self.work(forge, route, body)
        except Refusal as refusal:
            status = refusal.status
            answer = None if status == 204 else {"message": refusal.message}
            answer = {"errors": [answer]} if status == 200 else answer  # as GraphQL does
            headers = {"Retry-After": "17"} if status == 429 else {}
        forge.log.append({"route": route, "request": body, "status": status, "reply": answer})
        if status == 0:  # silence, until the client gives up
            self.rfile.read()
            return
        data = (
            answer if isinstance(answer, str) else "" if answer is None else json.dumps(answer)
        ).encode()
        try:
            self.send_response(status)
            kind = "text/plain" if isinstance(answer, str) else "application/json"
            for name, value in (
                headers | {"Content-Type": kind, "Content-Length": str(len(data))}
            ).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)
        except ConnectionError:
            pass

    do_GET = do_POST = do_PUT = do_DELETE = serve
