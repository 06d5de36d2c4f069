"""Comparing files and trees, beside git and diff."""

from collections.abc import Iterator

import corpus
from measure import in_turns
from table import Row, Setup, at_most, faster, operands


def files(setup: Setup) -> Iterator[Row]:
    for project in (*corpus.HISTORIES, corpus.GIT):
        folder = corpus.pair(setup.corpus, project)
        pair = operands(folder / "old.txt", folder / "new.txt")
        commands = [f"twain {pair}", f"git diff --no-index {pair}"]
        hunks = set()
        for command in commands:
            setup.run(command)
            hunks.add((setup.scratch / "output").read_bytes().partition(b"\n@@")[2])
        if len(hunks) != 1:
            raise ChildProcessError(f"twain's hunks differ from git's in {folder}")
        ours, git = in_turns(setup.runs * 3, setup.run, commands)
        yield faster(f"`twain old.txt new.txt`, identical hunks ({project.name})", ours, "git", git,
                     3)
        yield at_most("peak memory there", "MB", ours.megabytes, "git", git.megabytes,
                      git.megabytes)


def trees(setup: Setup) -> Iterator[Row]:
    for project in corpus.HISTORIES:
        folder = corpus.pair(setup.corpus, project)
        first, *_, last = project.releases
        pair = operands(folder / first, folder / last)
        commands = [f"{each} {pair}" for each in ("twain", "git diff --no-index", "diff -ruN")]
        ours, git, diff = in_turns(setup.runs * 3, setup.run, commands)
        work = f"`twain {first} {last}`, trees ({project.name})"
        yield faster(work, ours, "git", git, 5)
        yield faster(work, ours, "`diff -ruN`", diff, 1)
