#!/usr/bin/env python3
"""Fetching and submitting, short of memory. The first argument is the failing allocator.

A run must succeed, or say that memory ran out; and after it, one with enough memory must leave each
note exactly once on both sides. A run takes dozens of processes, so of the allocations that one
place makes for the same callers in src/forge, only the first fails: alone, and then with all that
follow.
"""

import copy
import os
import re
import shutil
import struct
import sys
import unittest
from collections.abc import Iterable

from stage import Stage
from stand_in import Gitea, GitHub, GitLab, Json

ALLOCATOR = os.path.abspath(sys.argv.pop(1))
# As in memory/plan.h.
PLAN, CALLERS = struct.Struct("NN1000x"), struct.Struct("24N")


class Sweep(Stage):
    def setUp(self) -> None:
        super().setUp()
        reviewer = self.reviewer
        self.forge.comment("other", "theirs", "f.c", 10)
        reviewer.pr("--suggest", "both", "--add-note", "f.c:10-11", "on a range")
        reviewer.pr("--add-note", "f.c:20", "outside the hunks")
        reviewer.twain("--reply", "1", "an answer")
        reviewer.twain("--resolve-note", "1")
        self.forge.comment("other", "new\n```suggestion\nbetter\n```", "f.c", 50)
        self.database = reviewer.folder / ".git/twain/review.db"
        self.first = self.database.read_bytes(), copy.deepcopy(self.forge.entries)

    def state(self) -> Json:
        """Without what is random, or depends on how many requests it took."""
        there = sorted(
            (re.sub(r"twain:\w+", "", e.body), e.path, e.line, e.start, e.resolved, e.is_draft)
            for e in self.forge.entries
        )
        here = self.query(
            "SELECT author, path, line, quote, text, suggestion, resolved, parent > 0,"
            " uid IN (SELECT uid FROM deliveries) FROM notes ORDER BY text"
        )
        return there, here, self.forge.approvers.copy()

    def attempt(self, words: list[str], first: int, last: int, *more: str) -> tuple[int, str]:
        self.database.write_bytes(self.first[0])
        self.forge.entries, self.forge.approvers = copy.deepcopy(self.first[1]), set()
        (self.folder / "plan").write_bytes(PLAN.pack(first, last))
        process = self.reviewer.start(
            "env",
            f"ASAN_OPTIONS={os.environ.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0",
            f"LD_PRELOAD={ALLOCATOR}",
            f"FAILING_MALLOC_PLAN={self.folder}/plan",
            *more,
            *["twain", "--pr=1", *words],
        )
        said = process.communicate()[0]
        return process.returncode, said

    def name_calls(self, addresses: Iterable[int], flags: str) -> str:
        program = shutil.which("twain") or ""
        return self.reviewer.run("addr2line", flags, "-e", program, *map(hex, addresses))

    def choose(self, chains: list[tuple[int, ...]]) -> list[tuple[int, tuple[int, ...]]]:
        addresses = sorted({address for chain in chains for address in chain})
        places = dict(zip(addresses, self.name_calls(addresses, "-p").splitlines()))
        ours = {at for at in addresses if re.search(r"src/forge/(?!session|value)", places[at])}
        sites: dict[object, tuple[int, tuple[int, ...]]] = {}
        for number, chain in enumerate(chains, 1):
            sites.setdefault((chain[0], *[at for at in chain if at in ours][:3]), (number, chain))
        return list(sites.values())

    def sweep(self, words: list[str], recovery: list[str]) -> None:
        listing = self.folder / "callers"
        answer = self.attempt(words, 0, 0, f"FAILING_MALLOC_CALLERS={listing}")
        self.assertEqual(answer[0], 0, answer[1])
        right = self.state()
        sites = self.choose(list(CALLERS.iter_unpack(listing.read_bytes())))
        self.assertGreater(len(sites), 100)
        recovered: dict[str, bool] = {}

        def judge(status: int, said: str) -> str:
            if status == 0:
                return "" if (status, said) == answer and self.state() == right else "it is wrong"
            if status != 2 or not re.search("out of memory|Cannot allocate memory", said):
                return "it failed for another reason"
            left = repr(self.state())
            if left not in recovered:
                self.let_time_pass()
                self.reviewer.pr(*recovery)
                recovered[left] = self.state() == right
            return "" if recovered[left] else "a note was lost, doubled or changed"

        faults = 0
        for lasts in (False, True):
            for number, chain in sites:
                status, said = self.attempt(words, number, sys.maxsize if lasts else number)
                if fault := judge(status, said):
                    faults += 1
                    calls = self.name_calls(filter(None, chain), "-fips")
                    print(f"{words}, at {number}: {fault}: {said[-200:]}\n{calls}", flush=True)
            self.assertEqual(faults, 0)
        print(f"{self.kind.__name__} {words}: {2 * len(sites)} attempts", flush=True)

    def test_submitting(self) -> None:
        self.sweep(["--submit=approve"], ["--submit=approve", "--resend"])


class OnGitHub(Sweep):
    kind = GitHub


class OnGitLab(Sweep):
    kind = GitLab


class OnGitea(Sweep):
    kind = Gitea

    def test_fetching(self) -> None:
        self.sweep(["--numstat"], ["--numstat"])


del Sweep

if __name__ == "__main__":
    unittest.main()
