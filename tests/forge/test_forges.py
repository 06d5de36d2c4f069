#!/usr/bin/env python3
"""Pull requests, against stand-ins."""

import json
import os
import pty
import re
import select
import subprocess
import termios
import threading
import time
import unittest

from stage import Stage
from stand_in import PAGE, TOKEN, Entry, Fault, Gitea, GitHub, GitLab, Json
from world import Person, having


class Screen:
    """twain on a pseudo-terminal. Its output is searched for single words."""

    def __init__(self, person: Person, *words: str):
        self.fd, far = pty.openpty()
        termios.tcsetwinsize(far, (50, 120))
        self.process = subprocess.Popen(
            ["setsid", "-c", "twain", *words],
            cwd=person.folder,
            env=person.env,
            stdin=far,
            stdout=far,
            stderr=far,
        )
        os.close(far)
        person.test.addCleanup(self.close)
        self.seen = b""

    def close(self) -> None:
        os.close(self.fd)
        self.process.wait(60)

    def type(self, keys: str, *awaited: str) -> None:
        start, end = len(self.seen), time.time() + 60
        os.write(self.fd, keys.encode())
        while any(word.encode() not in self.seen[start:] for word in awaited):
            assert select.select([self.fd], [], [], max(end - time.time(), 0))[0], (
                awaited,
                self.seen[-3000:],
            )
            data = os.read(self.fd, 65536)
            asked = (self.seen[-2:] + data).count(b"\x1b[c")
            self.seen += data
            os.write(self.fd, b"\x1b[?62c" * asked)


class OnStandIn(Stage):
    publishes = "POST .*/reviews"

    def count(self, text: str) -> int:
        return sum(entry.body.count(text) for entry in self.forge.public())

    def write_notes(self) -> None:
        places: list[Json] = [
            {"line": 10, "quote": "int ten = first();"},
            {"line": 11, "quote": "int more = second();"},
            {"on": "file"},
        ]
        notes = [at | {"path": "f.c", "text": f"remark {n}"} for n, at in enumerate(places)]
        (self.folder / "notes").write_text("\n".join(map(json.dumps, notes)))
        self.reviewer.pr("--import-notes", "../notes")

    def assert_next_submit_completes(self, *words: str) -> None:
        self.assertIn("finished round 1", self.reviewer.pr("--submit=approve", *words))
        self.assertIn("nothing was sent", self.reviewer.pr("--submit=approve"))
        self.assertEqual([self.count(f"remark {n}") for n in range(3)], [1, 1, 1])
        self.assertEqual(
            sum(e.state == "APPROVED" for e in self.forge.entries) + len(self.forge.approvers), 1
        )
        self.assertEqual(self.forge.public(), self.forge.entries)

    def test_round_trip(self) -> None:
        self.round_trip()
        if self.has_threads:
            self.assertEqual([e.start for e in self.forge.entries if "on a range" in e.body], [1])

    def test_a_request_that_works_long_after_it_timed_out(self) -> None:
        self.write_notes()
        gate = threading.Event()
        self.addCleanup(gate.set)
        fault = Fault(self.publishes, works=True, on_arrival=gate.wait)
        self.forge.faults.append(fault)
        seconds = 0
        while self.forge.faults:  # a busy machine may time out sooner
            seconds += 1
            self.reviewer.git("config", "twain.timeout", str(seconds))
            self.assertIn("no answer from", self.reviewer.pr("--submit=approve", status=2))
        self.reviewer.git("config", "twain.timeout", "10")
        self.let_time_pass()
        self.assertIn("add --resend", self.reviewer.pr("--submit=approve", status=2))
        gate.set()
        self.assertTrue(fault.over.wait(60))
        self.assert_next_submit_completes()

    def test_a_kill_while_the_forge_is_still_at_work(self) -> None:
        self.write_notes()
        gate = threading.Event()
        self.addCleanup(gate.set)

        def kill() -> None:
            victim.kill()
            gate.wait()

        self.forge.faults.append(Fault(self.publishes, 502, works=True, on_arrival=kill))
        victim = self.reviewer.start("twain", "--pr=1", "--submit=approve")
        victim.communicate()
        self.assertEqual(victim.returncode, -9)
        with self.reviewer.start("twain", "--pr=1", "--submit=approve") as again:
            assert again.stdout
            first = again.stdout.readline()
            gate.set()
            self.assertRegex(first + again.stdout.read(), "(?s)waiting up to.*finished round 1")
        self.assertEqual([self.count(f"remark {n}") for n in range(3)], [1, 1, 1])

    def test_a_partial_failure_and_a_second_submit_meanwhile(self) -> None:
        self.write_notes()
        said: list[str] = []
        fault = Fault(
            "POST .*/(reviews|comments|draft_notes)",
            500,
            skip=self.kind is not Gitea,
            on_arrival=lambda: said.append(self.reviewer.pr("--submit=approve", status=2)),
        )
        self.forge.faults.append(fault)
        self.assertIn("Nothing is lost", self.reviewer.pr("--submit=approve", status=2))
        self.assertIn("another submit is under way", said[0])
        if self.kind is Gitea:  # as a real one does after such a failure
            self.forge.comment(
                "reviewer", "remark 0\n\n<!-- twain:0123 -->", "f.c", 10, is_draft=True
            )
        self.assert_next_submit_completes()

    def test_other_drafts_stay_drafts(self) -> None:
        draft = self.forge.comment("reviewer", "half a thought", "f.c", 10, is_draft=True)
        self.write_notes()
        said = self.reviewer.pr("--submit=comment", status=0 if self.kind is GitLab else 2)
        self.assertTrue(self.kind is GitLab or "pending review" in said, said)
        self.assertEqual(self.count("remark"), 3 if self.kind is GitLab else 0)
        self.assertTrue(draft.is_draft and draft in self.forge.entries)
        self.assertNotIn("half a thought", self.reviewer.pr("--notes"))

    def test_threads_follow_the_forge_through_all_pages(self) -> None:
        entries = [
            self.forge.comment("other", f"theirs {n} \x1b[2J", "f.c", 7 + n) for n in range(7)
        ]
        entries[6].resolved = True
        self.forge.hidden = 0 if self.kind is Gitea else PAGE
        notes = self.reviewer.notes()
        self.forge.hidden = 0
        self.assertEqual(
            [(n["line"], n["state"] == "resolved") for n in notes],
            [(7 + n, n == 6) for n in range(7)],
        )
        self.assertRegex(self.reviewer.pr("--notes"), r"(?s)theirs 0 \^\[.*--pr 1 --submit")
        entries[0].body, entries[6].resolved = "reworded", False
        self.forge.entries.remove(entries[1])
        self.forge.add(Entry("other", "in passing"))
        notes = self.reviewer.notes()
        self.assertEqual(
            (len(notes), having(notes, "reworded")["line"], having(notes, "theirs 6")["state"]),
            (7, 7, "active"),
        )
        self.assertIn("nothing to send", self.reviewer.pr("--submit=comment"))
        self.assertEqual(re.findall(r"(\d)  Change", self.reviewer.twain("--prs")), list("54321"))

    def test_failures_are_named_and_the_copy_serves_offline(self) -> None:
        reviewer = self.reviewer
        self.log_in(reviewer, "")
        self.assertIn("not logged in", reviewer.pr(status=2))
        self.log_in(reviewer, "a-token-that-is-wrong")
        self.assertRegex(reviewer.pr(status=2), r"not logged in .*Bad credentials: \[token\]")
        self.log_in(reviewer, TOKEN + "reviewer")
        self.forge.comment("other", "kept for later", "f.c", 10)
        self.write_notes()
        for status, message, expected in [
            (503, "busy", "failed: busy"),
            (403, "forbidden", "no permission"),
            (403, "API rate limit exceeded", "rate limit is reached"),
        ]:
            self.forge.faults.append(Fault(self.publishes, status, message))
            self.assertIn(expected, reviewer.pr("--submit=comment", status=2))
        self.assertIn("has no", reviewer.twain("--pr=9", status=2))
        self.forge.faults.append(Fault("GET", 404))  # as a private project is, without a login
        self.assertRegex(reviewer.pr("--notes"), "(?s)hides it.*last fetched.*kept for later")
        self.assertIn(
            "no remote of this repository",
            reviewer.twain("--pr", f"{self.origin}/other/r/pull/1", status=2),
        )
        self.forge.close()
        reviewer.git("gc", "-q", "--prune=now")
        self.assertRegex(
            reviewer.twain("--pr", f"{self.origin}/author/r/pull/1/files", "--numstat"),
            r"(?s)cannot reach.*last fetched.*f\.c",
        )
        reviewer.pr("--add-note", "f.c:50", "written offline")
        self.assertRegex(reviewer.pr("--notes"), "(?s)kept for later.*written offline")
        self.assertRegex(
            reviewer.pr("--submit=comment", status=2), "cannot reach.*Nothing was sent"
        )
        self.assertEqual(self.count("remark"), 0)


class OnGitHub(OnStandIn):
    kind = GitHub

    def test_a_comment_on_a_commit_that_is_gone(self) -> None:
        entry = self.forge.comment("other", "from long ago", "f.c", 41)
        entry.commit, entry.position = (
            "3" * 40,
            "@@ -40,1 +40,2 @@\n int value_9 = compute(9);\n+int ten = first();",
        )
        self.assertEqual(having(self.reviewer.notes(), "from long ago")["line"], 10)

    def test_a_note_deleted_on_either_side_is_not_sent_again(self) -> None:
        self.write_notes()
        self.reviewer.pr("--submit=comment")
        self.reviewer.twain("--delete-note", "1")
        self.forge.entries = [e for e in self.forge.entries if "remark 1" not in e.body]
        self.assertIn("nothing to send", self.reviewer.pr("--submit=comment"))
        self.assertEqual([self.count(f"remark {n}") for n in range(3)], [1, 0, 1])

    def test_a_note_is_sent_whatever_uid_it_was_imported_with(self) -> None:
        (self.folder / "found").write_text('{"uid":"lint --> é","on":"review","text":"remark"}')
        for count in (1, 0):
            self.assertIn(f"{count} imported", self.reviewer.pr("--import-notes", "../found"))
        self.reviewer.pr("--submit=comment")
        self.assertEqual(self.count("remark"), 1)

    def test_an_error_from_graphql_is_a_failure(self) -> None:
        self.forge.comment("other", "theirs", "f.c", 10)
        self.reviewer.twain("--resolve-note", str(self.reviewer.notes()[0]["id"]))
        self.forge.faults.append(Fault("POST /graphql", 200, "Resource not accessible", skip=1))
        self.assertIn("not accessible", self.reviewer.pr("--submit=comment", status=2))
        self.assertIn("Resolve other's note", self.reviewer.pr("--submit=comment"))
        self.assertTrue(self.forge.entries[-1].resolved)

    def test_a_comment_leaves_unread_commits_for_the_next_round(self) -> None:
        self.write_notes()
        self.force_push()
        self.assertIn("head has moved", self.reviewer.pr("--submit=comment"))
        self.assertEqual([e.line for e in self.forge.entries if "remark 0" in e.body], [12])
        self.assertEqual(self.reviewer.pr("--since-review", "--numstat"), "3\t1\tf.c\n")


class OnGitLab(OnStandIn):
    kind = GitLab
    publishes = "publish$"

    def test_a_note_is_no_command_and_a_suggestion_counts_its_lines(self) -> None:
        self.reviewer.pr("--suggest", "/* both */", "--add-note", "f.c:10-11", "/merge")
        self.reviewer.pr("--submit=comment")
        self.assertEqual(self.count("\\/merge\n\n```suggestion:-1+0\n/* both */\n```"), 1)
        note = having(self.author.notes(), "merge")
        self.assertEqual(
            (note["line"], note["end_line"], note["suggestion"]), (10, 11, "/* both */\n")
        )
        self.reviewer.pr("--verdict=comment", "````\n```\n/approve\n````\n```\n/bin/sh\n```")
        self.reviewer.pr("--submit=comment")
        self.assertEqual((self.count("\\/approve"), self.count("\n/bin/sh")), (1, 1))

    def test_a_draft_that_comes_late_is_not_published(self) -> None:
        self.write_notes()
        self.forge.faults.append(Fault("POST .*/draft_notes", 504))
        self.reviewer.pr("--submit=comment", status=2)
        late = Entry("reviewer", "remark 0\n\n<!-- twain:0123 -->", is_draft=True)
        self.forge.faults.append(Fault(self.publishes, 204, works=True))
        self.forge.faults[0].on_arrival = lambda: self.forge.add(late)
        self.reviewer.pr("--submit=comment")
        self.assertEqual([self.count(f"remark {n}") for n in range(3)], [1, 1, 1])


class OnGitea(OnStandIn):
    kind, has_threads = Gitea, False

    def test_a_request_that_is_lost_is_made_again_after_the_wait(self) -> None:
        self.write_notes()
        self.forge.faults.append(Fault(self.publishes, 504))
        self.reviewer.pr("--submit=approve", status=2)
        self.let_time_pass()
        self.assert_next_submit_completes()

    def test_it_is_made_again_sooner_when_the_user_says_so(self) -> None:
        self.write_notes()
        self.reviewer.git("config", "twain.timeout", "10")
        self.forge.faults.append(Fault(self.publishes, 504))
        self.reviewer.pr("--submit=approve", status=2)
        self.let_time_pass()
        self.assertIn("this doubles it", self.reviewer.pr("--submit=approve", "--dry-run"))
        self.assert_next_submit_completes("--resend")

    def test_a_copied_marker_puts_no_words_in_anothers_mouth(self) -> None:
        forged = self.forge.comment("forger", "harmless", "f.c", 9)
        self.forge.comment("other", "as written\n\n<!-- twain:0123 -->", "f.c", 10)
        self.assertEqual(len(self.reviewer.notes()), 2)
        forged.body = "as forged\n\n<!-- twain:0123 -->"
        said = [(n["author"], n["text"]) for n in self.reviewer.notes()]
        self.assertEqual({text for author, text in said if author == "other"}, {"as written"})

    def test_the_token_is_in_no_arguments_and_no_file(self) -> None:
        arguments: list[str] = []
        self.write_notes()
        self.forge.faults.append(
            Fault(
                self.publishes,
                429,
                on_arrival=lambda: arguments.extend(
                    line
                    for line in self.author.run("ps", "-eww", "-o", "args").splitlines()
                    if self.forge.url + "/" in line
                ),
            )
        )
        self.assertIn("try again in 17 s", self.reviewer.pr("--submit=comment", status=2))
        self.assertRegex("".join(arguments), "^curl")
        self.assertNotIn(TOKEN, "".join(arguments))
        self.reviewer.run("grep", "-r", TOKEN, str(self.folder), status=1)

    def test_the_viewer_shows_asks_and_sends(self) -> None:
        self.write_notes()
        screen = Screen(self.reviewer, "--prs")
        screen.type("", "other-2")
        self.forge.comment("other", "settled\nat length", "f.c", 10).resolved = True
        screen.type("tpc\r", "settled")
        self.assertIn(b"a/x", screen.seen)  # the description's patch is no part of the change
        self.assertNotIn(b"\x1b]0;title", screen.seen)
        self.reviewer.git("config", "twain.timeout", "3600")
        silence = Fault("GET .*/pulls/1$")
        self.forge.faults.append(silence)
        screen.type(":submit\r", "asking")
        self.assertTrue(silence.over.wait(60))
        screen.type("q", "matters.")  # keys do not wait for a forge that never answers
        silence = Fault("GET .*/pulls/1$")
        self.forge.faults.append(silence)
        screen.type("r", "fetching")
        self.assertTrue(silence.over.wait(60))
        screen.type("h", "Moving")
        screen.type("q", "matters.")
        self.assertNotIn(b"length", screen.seen)
        self.force_push()
        self.forge.comment("other", "meanwhile", "f.c", 12)
        screen.type("\x03r", "head,", "meanwhile")
        screen.type("G", "rewritten")
        screen.type("g:submit\r", "(y/n)")
        self.assertNotIn(b"Warning:", screen.seen)
        screen.type("n", "matters.")
        screen.type(":submit\r", "(y/n)")
        self.reviewer.pr("--add-note", "f.c:50", "not in the preview")
        screen.type("y", "changed")
        self.assertEqual(self.count("remark"), 0)
        screen.type("q", "matters.")
        screen.type(":submit\r", "(y/n)")
        screen.type("y", "finished")
        self.assertEqual((self.count("remark"), self.count("not in the preview")), (3, 1))
        self.reviewer.twain("--reply", "1", "an afterthought")
        screen.type("qq", "1 note has not been sent")


del OnStandIn

if __name__ == "__main__":
    unittest.main()
