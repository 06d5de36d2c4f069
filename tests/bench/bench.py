"""Measures twain beside its peers, and prints the table of docs/performance.md."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import corpus
import measure
import review_growth
import shapes
import work_tree
from measure import Cost, in_turns

LESS = "less -R"
DELTA = "delta -s --paging=always"
# Ten times the input may cost ten times as much, and a fifth more for noise and caches.
GROWTH_ALLOWED = 12


class Row(NamedTuple):
    work: str
    twain: str
    peer: str
    ratio: str
    target: str
    met: bool


@dataclass
class Setup:
    corpus: Path
    scratch: Path
    runs: int

    @property
    def log(self) -> Path:
        return self.corpus / "log-colour.diff"

    @property
    def big(self) -> Path:
        return self.corpus / "big-colour.diff"

    def run(self, command: str, source: Path = Path("/dev/null")) -> Cost:
        return measure.run_to_file(command, self.scratch / "output", source)

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text)
        return self.scratch / name


def duration(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s" if cost.seconds >= 1 else f"{cost.seconds * 1000:.1f} ms"


def faster(work: str, ours: Cost, peer: str, theirs: Cost, target: float) -> Row:
    ratio = theirs.seconds / ours.seconds
    peer = f"{peer} {duration(theirs)}"
    return Row(work, duration(ours), peer, f"{ratio:.1f}x faster", f"{target}x", ratio >= target)


def at_most(work: str, unit: str, ours: float, peer: str, theirs: float, limit: float) -> Row:
    def show(amount: float) -> str:
        return f"{amount:,.0f} {unit}" if amount >= 100 else f"{amount:.1f} {unit}"

    return Row(work, show(ours), f"{peer} {show(theirs)}", f"{ours / theirs:.2f}x",
               f"at most {show(limit)}", ours <= limit)


def growth(work: str, tenth: Cost, full: Cost) -> Row:
    time, memory = full.seconds / tenth.seconds, full.megabytes / tenth.megabytes
    return Row(work, f"{duration(full)}, {full.megabytes:.1f} MB",
               f"a tenth of it {duration(tenth)}, {tenth.megabytes:.1f} MB",
               f"{time:.1f}x time, {memory:.1f}x memory", f"at most {GROWTH_ALLOWED}x",
               max(time, memory) <= GROWTH_ALLOWED)


def operands(*paths: Path) -> str:
    return shlex.join(map(str, paths))


def first(setup: Setup) -> Iterator[Row]:
    ours, less = in_turns(setup.runs * 10, lambda pager: measure.first_screen(pager, setup.log),
                          ["twain", LESS])
    yield at_most("first screen, from a pipe", "ms", ours.seconds * 1000, "less",
                  less.seconds * 1000, less.seconds * 1500)


def end(setup: Setup) -> Iterator[Row]:
    ours, less = in_turns(setup.runs, lambda pager: measure.go_to_end(pager, [setup.big]),
                          ["twain", LESS])
    yield faster("`G` on `big-colour.diff`, piped", ours, "less", less, 8)
    yield at_most("peak memory there", "MB", ours.megabytes, "less", less.megabytes, 16)


def search(setup: Setup) -> Iterator[Row]:
    ours, less = in_turns(setup.runs, lambda pager: measure.search_to_end(pager, setup.big),
                          ["twain", LESS])
    yield faster("search to the end of `big-colour.diff`", ours, "less", less, 12)


def tenfold(setup: Setup) -> Iterator[Row]:
    once, ours = in_turns(setup.runs, lambda copies: measure.go_to_end("twain", copies),
                          [[setup.big], [setup.big] * 10])
    less = measure.go_to_end(LESS, [setup.big] * 10)
    yield at_most("peak memory at ten times `big-colour.diff`", "MB", ours.megabytes, "less",
                  less.megabytes, 64)
    yield growth("`G` on ten times `big-colour.diff`", once, ours)


def printing(setup: Setup) -> Iterator[Row]:
    commands = ["twain --print -s --width 200", "delta -s --width 200 --paging=never --dark"]
    ours, delta = in_turns(setup.runs, lambda command: setup.run(command, setup.log), commands)
    yield faster("`--print -s --width 200` on `log-colour.diff`", ours, "delta", delta, 40)


def mechanical(setup: Setup) -> Iterator[Row]:
    setup.run("twain --json", setup.log)
    with (setup.scratch / "output").open(encoding="utf-8") as output:
        records = [json.loads(line) for line in output]
    changed = [record for record in records if record["kind"] in ("add", "del")]
    share = sum("mechanical" in record for record in changed) / len(changed)
    yield Row("changed lines of `log-colour.diff` that are mechanical", f"{share:.1%}",
              f"of {len(changed):,}", "", "at least 18%", share >= 0.18)
    for output_flags in ("--print -s --width 200", "--json"):
        commands = [f"twain {output_flags} --mechanical={how}" for how in ("quiet", "plain")]
        ours, plain = in_turns(setup.runs, lambda command: setup.run(command, setup.log), commands)
        yield at_most(f"finding them, with `{output_flags}`", "ms", ours.seconds * 1000,
                      "`--mechanical=plain`", plain.seconds * 1000, plain.seconds * 3000)


def files(setup: Setup) -> Iterator[Row]:
    pair = operands(setup.corpus / "old.txt", setup.corpus / "new.txt")
    commands = [f"twain {pair}", f"git diff --no-index {pair}"]
    hunks = set()
    for command in commands:
        setup.run(command)
        hunks.add((setup.scratch / "output").read_bytes().partition(b"\n@@")[2])
    if len(hunks) != 1:
        raise ChildProcessError("twain's hunks differ from git's")
    ours, git = in_turns(setup.runs * 3, setup.run, commands)
    yield faster("`twain old.txt new.txt`, identical hunks", ours, "git", git, 2)
    yield at_most("peak memory there", "MB", ours.megabytes, "git", git.megabytes, git.megabytes)


def trees(setup: Setup) -> Iterator[Row]:
    pair = operands(setup.corpus / "13", setup.corpus / "15")
    commands = [f"{program} {pair}" for program in ("twain", "git diff --no-index", "diff -ruN")]
    ours, git, diff = in_turns(setup.runs * 3, setup.run, commands)
    yield faster("`twain 13 15` (trees)", ours, "git", git, 2)
    yield faster("`twain 13 15` (trees)", ours, "`diff -ruN`", diff, 1)


def scrolling(setup: Setup) -> Iterator[Row]:
    line, page = measure.scrolling_bytes("twain", setup.log)
    delta_line, delta_page = measure.scrolling_bytes(DELTA, setup.log)
    yield at_most("one line of scrolling", "bytes", line, "delta", delta_line, delta_line * 1.5)
    yield at_most("one page", "bytes", page, "delta", delta_page, delta_page)
    # One diff across many commits has enough files to fill the tree.
    wide = setup.scratch / "wide.diff"
    wide.write_bytes(corpus.git(setup.corpus / "repo", "diff", "--color=always", "HEAD~20"))
    line, _ = measure.scrolling_bytes("twain", wide, first_keys="t")
    delta_line, _ = measure.scrolling_bytes(DELTA, wide)
    yield at_most("one line with a full tree open", "bytes", line, "delta", delta_line, 1500)


def scaling(setup: Setup) -> Iterator[Row]:
    for work, make_patch, size in shapes.PATCHES:
        patches = [[setup.write(f"{n}.diff", make_patch(n))] for n in (size // 10, size)]
        costs = in_turns(setup.runs, lambda patch: measure.go_to_end("twain", patch), patches)
        yield growth(f"`G` on {work}", *costs)
    for work, make_pair, size in shapes.FILE_PAIRS:
        commands = ["twain " + operands(*map(setup.write, (f"{n}.old", f"{n}.new"), make_pair(n)))
                    for n in (size // 10, size)]
        yield growth(f"comparing {work}", *in_turns(setup.runs, setup.run, commands))


def staging(setup: Setup) -> Iterator[Row]:
    repo = setup.scratch / "work-tree"
    work_tree.build(repo)
    ours, git = in_turns(setup.runs * 7, lambda command: work_tree.first_screen(repo, command),
                         ["twain", "git status"])
    yield at_most(f"first screen of a work tree of {work_tree.FILES:,} files", "ms",
                  ours.seconds * 1000, "`git status`", git.seconds * 1000, git.seconds * 1500)
    stagings = sorted(work_tree.stage_hunk(repo, setup.scratch / "trace")
                      for _ in range(setup.runs * 3))
    cost, looked_at = stagings[len(stagings) // 2]
    yield Row("staging a hunk there, until the view is fresh",
              f"{duration(cost)}, {looked_at} calls of `lstat`", f"`git status` {duration(git)}",
              f"{cost.seconds / git.seconds:.2f}x", "under 10 calls", 0 < looked_at < 10)


def notes(setup: Setup) -> Iterator[Row]:
    """Each count of notes is on a file of three times as many lines, outside any repository."""

    def costs(count: int) -> tuple[Cost, Cost]:
        lines = [f"value_{i} = compute(first, second);" for i in range(3 * count)]
        setup.write("noted", "".join(line + "\n" for line in lines))
        records = setup.write("notes", "".join(
            json.dumps({"path": "noted", "line": i + 1, "quote": lines[i], "text": "?"})
            + "\n" for i in range(0, len(lines), 3)))
        twain = f"env -C {setup.scratch} XDG_STATE_HOME={tempfile.mkdtemp(dir=setup.scratch)} twain"
        return setup.run(f"{twain} --import-notes", records), setup.run(f"{twain} --notes")

    for work, tenth, whole in zip(("importing", "listing"), costs(1000), costs(10000)):
        yield growth(f"{work} 10,000 notes on one file", tenth, whole)


def reviews(setup: Setup) -> Iterator[Row]:
    return (growth(*costs) for costs in review_growth.costs(setup.scratch, setup.runs))


GROUPS: dict[str, Callable[[Setup], Iterator[Row]]] = {
    group.__name__: group
    for group in (first, end, search, tenfold, printing, mechanical, files, trees, scrolling,
                  scaling, staging, notes, reviews)
}
NEED_DELTA = (printing, scrolling)


def isolate_environment(home: Path) -> None:
    """Leaves every program with its default settings."""
    kept = {name: os.environ[name] for name in ("PATH", "TMPDIR") if name in os.environ}
    os.environ.clear()
    os.environ.update(kept, HOME=str(home), TERM="xterm-256color", LC_ALL="C.UTF-8",
                      GIT_CONFIG_NOSYSTEM="1")


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = [
        subprocess.check_output([program, "--version"], text=True).splitlines()[0]
        for program in ("twain", "less", "git", "diff", "delta")
        if shutil.which(program)
    ]
    processor = model[1] if model else os.uname().machine
    return f"{os.cpu_count()} cores of {processor}; {'; '.join(versions)}."


def print_table(setup: Setup, names: list[str]) -> bool:
    """False if something could not be measured. A missed target is a result, not a failure."""
    print("| work | twain | peer | ratio | target | met |\n|---|---|---|---|---|---|", flush=True)
    complete = True
    for name in names:
        if GROUPS[name] in NEED_DELTA and not shutil.which("delta"):
            print(f"skipping {name}: delta is not installed", file=sys.stderr)
            continue
        try:
            for row in GROUPS[name](setup):
                cells = [*row[:-1], "yes" if row.met else "**no**"]
                print("|", " | ".join(cells), "|", flush=True)
        except OSError as error:
            print(f"could not measure {name}: {error}", file=sys.stderr)
            complete = False
    print(f"\n{describe_machine()}")
    return complete


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="built there if it is missing")
    parser.add_argument("--runs", type=int, default=3, help="of slow work; quick work gets more")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    args = parser.parse_args()
    if args.runs < 1 or set(args.groups) - set(GROUPS):
        parser.error(f"give at least one run, and groups among: {', '.join(GROUPS)}")
    folder = args.corpus.resolve()
    try:
        corpus.build(folder)
    except OSError as error:
        sys.exit(str(error))
    with tempfile.TemporaryDirectory(prefix="twain-bench-") as scratch:
        isolate_environment(Path(scratch))
        os.chdir(folder / "repo")  # where git starts its pager
        setup = Setup(folder, Path(scratch), args.runs)
        return 0 if print_table(setup, args.groups or list(GROUPS)) else 1


if __name__ == "__main__":
    sys.exit(main())
