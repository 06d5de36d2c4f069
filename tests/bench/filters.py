"""`--print` and `--json` on each history."""

import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

import corpus
from measure import in_turns
from table import Row, Setup, at_most, faster, growth, require

PRINTERS = ["twain --print -s --width 200", "delta -s --width 200 --paging=never --dark"]
ORDINARY_COMMITS = 30


def write_ordinary_commits(log: Path, folder: Path) -> None:
    """Those of the log whose sizes are nearest to the median."""
    commits = sorted(re.split(rb"(?m)^(?=\x1b\[33mcommit )", log.read_bytes())[1:], key=len)
    first = (len(commits) - ORDINARY_COMMITS) // 2
    folder.mkdir(exist_ok=True)
    for number, commit in enumerate(commits[first:first + ORDINARY_COMMITS]):
        (folder / str(number)).write_bytes(commit)


def commits(setup: Setup) -> Iterator[Row]:
    require("delta")
    folder = setup.scratch / "commits"
    loops = [shlex.join(["sh", "-ec", f'for each in "$0"/*; do {printer} <"$each"; done',
                         str(folder)]) for printer in PRINTERS]
    for project in corpus.HISTORIES:
        with setup.inside(project) as log:
            write_ordinary_commits(log, folder)
            ours, delta = in_turns(setup.runs * 3, setup.run, loops)
        yield faster(f"`--print -s` of {ORDINARY_COMMITS} ordinary commits, one process each "
                     f"({project.name})", ours, "delta", delta, 5)


def printing(setup: Setup) -> Iterator[Row]:
    require("delta")
    for project in corpus.HISTORIES:
        with setup.inside(project) as log:
            ours, delta = in_turns(setup.runs, lambda command: setup.run(command, log), PRINTERS)
        yield faster(f"`--print -s --width 200` on the log ({project.name})", ours, "delta", delta,
                     40)


def refactoring(files: int) -> str:
    """One commit, in which each file has a rename, a re-wrap, and a block that moves on."""

    def block(number: int, sign: str) -> str:
        return "".join(f"{sign}    table_{number}[{i}] = compute_entry(source, {i});\n"
                       for i in range(6))

    return "".join(
        f"diff --git a/{n}.c b/{n}.c\n--- a/{n}.c\n+++ b/{n}.c\n@@ -1,13 +1,12 @@\n"
        f"-    fetch(link_{n});\n+    download(link_{n});\n {{\n"
        f"-    store(key_{n},\n-          value);\n+    store(key_{n}, value);\n }}\n"
        f"{block(n, '-')} ;\n{block(n + 1, '+')} ;\n" for n in range(files))


def mechanical(setup: Setup) -> Iterator[Row]:
    patches = [setup.write(f"{files}.diff", refactoring(files)) for files in (300, 3000)]
    yield growth("`--json` of one commit that refactors 3,000 files",
                 *in_turns(setup.runs * 3, lambda patch: setup.run("twain --json", patch), patches))
    for project in corpus.HISTORIES:
        with setup.inside(project) as log:
            setup.run("twain --json", log)
            yield mechanical_share(setup, project)
            for flags in ("--print -s --width 200", "--json"):
                commands = [f"twain {flags} --mechanical={how}" for how in ("quiet", "plain")]
                ours, plain = in_turns(setup.runs, lambda each: setup.run(each, log), commands)
                yield at_most(f"finding them, with `{flags}`", "ms", ours.seconds * 1000,
                              "`--mechanical=plain`", plain.seconds * 1000, plain.seconds * 3000)


def mechanical_share(setup: Setup, project: corpus.Project) -> Row:
    """In the latest output. The share is the history's own, so only one has a target."""
    with (setup.scratch / "output").open(encoding="utf-8") as output:
        changed = [record for record in map(json.loads, output) if record["kind"] in ("add", "del")]
    share = sum("mechanical" in record for record in changed) / len(changed)
    target, met = ("at least 18%", share >= 0.18) if project is corpus.LLVM else ("", None)
    return Row(f"changed lines of the log that are mechanical ({project.name})", f"{share:.1%}",
               f"of {len(changed):,}", "", target, met)
