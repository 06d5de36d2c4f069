"""Measures twain beside its peers, and prints the table of docs/performance.md."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import corpus
import engine
import filters
import over_ssh
import scaling
import viewer
import work_tree
from table import Row, Setup, Unavailable

GROUPS: dict[str, Callable[[Setup], Iterator[Row]]] = {
    group.__name__: group
    for group in (
        viewer.first,
        viewer.end,
        viewer.search,
        viewer.tenfold,
        viewer.latency,
        filters.commits,
        filters.printing,
        filters.mechanical,
        engine.files,
        engine.trees,
        viewer.scrolling,
        over_ssh.ssh,
        scaling.scaling,
        work_tree.staging,
        scaling.notes,
        scaling.reviews,
    )
}
VERDICTS = {True: "yes", False: "**no**", None: ""}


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
        try:
            for row in GROUPS[name](setup):
                cells = [*row[:-1], VERDICTS[row.met]]
                print("|", " | ".join(cells), "|", flush=True)
        except Unavailable as error:
            print(f"skipping {name}: {error}", file=sys.stderr)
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
