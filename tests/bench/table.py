"""The rows of the table, and what each group of measurements is given."""

import contextlib
import shlex
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import measure
from corpus import Project, history
from measure import Cost

LESS = "less -R"
DELTA = "delta -s --paging=always"
# Ten times the input may cost ten times as much, and a fifth more for noise and caches.
GROWTH_ALLOWED = 12


class Unavailable(Exception):
    """An optional program is missing, so the rest of a group is skipped."""


class Row(NamedTuple):
    work: str
    twain: str
    peer: str
    ratio: str
    target: str
    met: bool | None  # None without a target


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

    @contextlib.contextmanager
    def inside(self, project: Project) -> Iterator[Path]:
        """Works in the project's repository, where git would start its pager, and gives its log."""
        folder = history(self.corpus, project)
        with contextlib.chdir(folder / "repo"):
            yield folder / "log-colour.diff"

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


def require(program: str) -> str:
    """Its path."""
    path = shutil.which(program)
    if not path:
        raise Unavailable(f"{program} is not installed")
    return path
