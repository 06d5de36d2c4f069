"""An author and a reviewer, each with a clone, and a branch under review."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from stand_in import Json

LONG_NAME = "a folder whose name is long enough to fill more than one block of a digest/é.txt"


def numbered(changes: dict[int, str]) -> str:
    return "".join(changes.get(n, f"int value_{n} = compute({n});\n") for n in range(1, 61))


FIRST_PUSH = {
    10: "int ten = first();\nint more = second();\n",
    30: "",
    50: "int fifty = third();\n",
}


class Person:
    def __init__(self, test: unittest.TestCase, folder: Path):
        self.test, self.folder = test, folder
        folder.mkdir()
        self.env = {
            name: value
            for name, value in os.environ.items()
            if name == "PATH" or "SAN_OPTIONS" in name
        }
        self.env |= {
            "HOME": str(folder.parent),
            "TMPDIR": str(folder.parent),
            "LC_ALL": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CONFIG_COUNT": "2",
            "GIT_CONFIG_KEY_0": "maintenance.auto",
            "GIT_CONFIG_VALUE_0": "false",
            "GIT_CONFIG_KEY_1": "init.templateDir",
            "GIT_CONFIG_VALUE_1": "",
            "GIT_ALLOW_PROTOCOL": "file",
            "TERM": "xterm-256color",
        }
        for role in ("AUTHOR", "COMMITTER"):
            self.env |= {f"GIT_{role}_NAME": folder.name, f"GIT_{role}_EMAIL": "x@example.invalid"}
        self.git("init", "-qb", "main")

    def start(self, *words: str) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            words,
            cwd=self.folder,
            env=self.env,
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, *words: str, status: int = 0) -> str:
        process = self.start(*words)
        said = process.communicate(timeout=300)[0]
        self.test.assertEqual(process.returncode, status, f"{words}: {said}")
        return said

    def git(self, *words: str) -> str:
        return self.run("git", *words)

    def twain(self, *words: str, status: int = 0) -> str:
        return self.run("twain", *words, status=status)

    def pr(self, *words: str, status: int = 0) -> str:
        return self.twain("--pr", "1", *words, status=status)

    def notes(self) -> list[Json]:
        records = [json.loads(line) for line in self.pr("--notes=json").splitlines()]
        return [
            note | {"replies": [reply for reply in records if reply["reply_to"] == note["id"]]}
            for note in records
            if not note["reply_to"]
        ]

    def commit(self, files: dict[str, str], *flags: str) -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "-qm", "Change things", *flags)


def having(notes: list[Json], text: str) -> Json:
    found = [note for note in notes if text in note["text"]]
    assert len(found) == 1, (text, notes)
    return found[0]


class World(unittest.TestCase):
    has_threads = True

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="twain-forge-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.author = Person(self, self.folder / "author")
        self.reviewer = Person(self, self.folder / "reviewer")
        self.author.commit(
            {
                "f.c": numbered({}),
                "old.c": numbered({}).replace("value", "other").upper(),
                "same": "same\n",
            }
        )
        self.author.git("checkout", "-qb", "topic")
        self.author.git("mv", "old.c", "new.c")
        self.author.commit(
            {
                "f.c": numbered(FIRST_PUSH),
                LONG_NAME: "one\ntwo\nthree\n",
                "new.c": numbered({5: "renamed\n"}).replace("value", "other").upper(),
            }
        )

    def push(self) -> None:
        raise NotImplementedError

    def force_push(self) -> None:
        """Everything moves down by two lines, and the line at 50 is rewritten."""
        self.author.commit(
            {"f.c": "// new\n// lines\n" + numbered(FIRST_PUSH | {50: "void rewritten(void);\n"})},
            "--amend",
        )
        self.push()

    def round_trip(self) -> None:
        """Judged only by what the other person's twain is told, so any forge can be behind it."""
        author, reviewer = self.author, self.reviewer
        self.assertIn("3\t3\tf.c", reviewer.pr("--numstat"))
        self.assertEqual(os.listdir(reviewer.folder), [".git"])
        self.assertEqual(reviewer.git("branch", "-a"), "")
        reviewer.pr("--add-note", "f.c:10", 'on a line "é" \\ 🙂')
        reviewer.pr("--old", "--add-note", "f.c:30", "on removed code")
        reviewer.pr("--old", "--add-note", "f.c:12", "on old context")
        reviewer.pr("--old", "--add-note", "new.c:5", "on a renamed file")
        reviewer.pr("--add-note", f"{LONG_NAME}:1-2", "on a range")
        reviewer.pr("--suggest", "int fifty = 50;", "--add-note", "f.c:50", "with a suggestion")
        reviewer.pr("--add-note", "f.c:20", "outside the hunks")
        reviewer.pr("--add-note", "f.c:file", "on a file")
        reviewer.pr("--add-note", "same:1", "outside the change")
        reviewer.pr("--verdict=comment", "in all")
        preview = reviewer.pr("--submit=request-changes", "--dry-run")
        self.assertRegex(preview, r"Note 7 goes .*quoted: its line is in no hunk")
        self.assertRegex(preview, r"Note 9 goes in the summary, quoted")
        self.assertEqual(author.notes(), [])
        sent = reviewer.pr("--submit=request-changes")
        self.assertTrue(sent.startswith(preview) and sent.endswith("finished round 1\n"), sent)
        self.assertIn("nothing to send", reviewer.pr("--submit=request-changes"))
        self.assertEqual(len(reviewer.notes()), 10)

        notes = author.notes()
        for text, place in {
            'on a line "é" \\ 🙂': ("f.c", "new", 10),
            "on removed code": ("f.c", "old", 30),
            "on old context": ("f.c", "new", 13),
            "on a renamed file": ("new.c", "old", 5),
        }.items():
            note = having(notes, text)
            self.assertEqual(
                (note["path"], note["side"], note["line"], note["author"]), (*place, "reviewer")
            )
        self.assertEqual(having(notes, "on a range")["end_line"], 2)
        self.assertEqual(having(notes, "with a suggestion")["suggestion"], "int fifty = 50;\n")
        self.assertIn("int value_19 = compute(19);", having(notes, "outside the hunks")["text"])
        self.assertEqual(having(notes, "outside the change"), having(notes, "in all"))
        self.assertNotIn("twain:", json.dumps(notes))
        first = str(having(notes, "on a line")["id"])
        author.twain("--reply", first, "answered")
        author.twain("--resolve-note", first)
        author.twain("--reply", str(having(notes, "in all")["id"]), "thanks")
        author.twain("--submit=comment")

        reviewer.pr("--add-note", "f.c:11", "written before the push")
        reviewer.pr("--add-note", "f.c:50", "on code that goes")
        self.force_push()
        self.assertIn("head has moved", reviewer.pr("--submit=approve", "--dry-run"))
        self.assertIn("head has moved", reviewer.pr("--submit=approve", status=2))
        self.assertEqual(reviewer.pr("--since-review", "--numstat"), "3\t1\tf.c\n")
        notes = reviewer.notes()
        thread = having(notes, "on a line")
        self.assertEqual(
            (thread["line"], [reply["text"] for reply in thread["replies"]]), (12, ["answered"])
        )
        self.assertEqual(thread["state"] == "resolved", self.has_threads)
        self.assertIn("thanks", having(notes, "in all")["replies"][0]["text"])
        reviewer.twain("--reply", str(thread["id"]), "after the push")
        self.assertIn("finished round 2", reviewer.pr("--submit=approve"))
        self.assertIn("nothing to send", reviewer.pr("--submit=approve"))

        notes = author.notes()
        self.assertEqual(having(notes, "written before the push")["line"], 13)
        self.assertIn("int fifty = third();", having(notes, "on code that goes")["text"])
        replies = having(notes, 'on a line "é"')["replies"]
        self.assertEqual([reply["author"] for reply in replies], ["author", "reviewer"])
