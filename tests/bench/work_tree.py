"""A repository of 50,000 files with a few changes of each kind, and the cost of working in it."""

import re
import shlex
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import corpus
from measure import Cost, in_turns, median_cost
from pager import START_WORD, running
from table import Row, Setup, at_most, duration

FILES = 50_000
CHANGED = "d000/f000.c"


def build(repo: Path) -> None:
    for number in range(FILES):
        path = repo / f"d{number // 100:03}" / f"f{number % 100:03}.c"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"int v{number}_{line};\n" for line in range(20)))
    time.sleep(1)  # git reads again whatever is as new as its index
    corpus.git(repo, "init", "-q")
    corpus.git(repo, "add", ".")
    corpus.git(repo, "-c", "gc.auto=0", "commit", "-qm", "First")
    for folder in range(20, 400, 20):
        with (repo / f"d{folder:03}" / "f050.c").open("a") as file:
            file.write("int edited;\n")
    corpus.git(repo, "add", "d020", "d040")
    for folder in (7, 8, 9):
        (repo / f"d{folder:03}" / "new.c").write_text("int fresh;\n")
    (repo / CHANGED).write_text(f"{START_WORD}\n{(repo / CHANGED).read_text()}")


def first_screen(repo: Path, command: str) -> Cost:
    """`git status` is done when the word that follows it shows."""
    then = "" if command == "twain" else f"; echo {START_WORD}; sleep 9"
    with running(f"cd {shlex.quote(str(repo))}; {command}{then}") as pager:
        return Cost(pager.first_screen_seconds)


def stage_hunk(repo: Path, trace: Path, is_traced: bool) -> tuple[Cost, int]:
    """The time until the view is fresh, and how often git checked a file against the index."""
    settings = f"GIT_TRACE2_PERF={shlex.quote(str(trace))}" if is_traced else ""
    with running(f"cd {shlex.quote(str(repo))}; {settings} twain") as pager:
        pager.bytes_for("]", quiet_seconds=0.5)
        trace.write_text("")
        seconds = pager.seconds_until("staged a hunk", "S")
        pager.bytes_for("", quiet_seconds=0.5)
    looked_at = sum(map(int, re.findall(r"/sum_lstat:(\d+)", trace.read_text())))
    subprocess.check_call(["git", "-C", repo, "reset", "-q", "--", CHANGED])
    return Cost(seconds), looked_at


def staging(setup: Setup) -> Iterator[Row]:
    repo = setup.scratch / "work-tree"
    build(repo)
    ours, git = in_turns(setup.runs * 7, lambda command: first_screen(repo, command),
                         ["twain", "git status"])
    yield at_most(f"first screen of a work tree of {FILES:,} files", "ms",
                  ours.seconds * 1000, "`git status`", git.seconds * 1000, git.seconds * 1500)
    trace = setup.scratch / "trace"
    cost = median_cost([stage_hunk(repo, trace, False)[0] for _ in range(setup.runs * 3)])
    _, looked_at = stage_hunk(repo, trace, True)
    yield Row("staging a hunk there, until the view is fresh",
              f"{duration(cost)}, {looked_at} calls of `lstat`", f"`git status` {duration(git)}",
              f"{cost.seconds / git.seconds:.2f}x", "under 10 calls", 0 < looked_at < 10)
