"""Single measurements, and the medians of several taken in turns."""

import shlex
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple, TypeVar

from pager import START_WORD, paging, piped, running

Subject = TypeVar("Subject")


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


def median_cost(costs: Sequence[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), median(cost.megabytes for cost in costs))


def in_turns(
    runs: int, measure: Callable[[Subject], Cost], subjects: Iterable[Subject]
) -> list[Cost]:
    """Each subject's median cost. Taking turns spreads the machine's noise over all of them."""
    order = list(subjects)
    rounds = [[measure(subject) for subject in order] for _ in range(runs)]
    return [median_cost(costs) for costs in zip(*rounds)]


def run_to_file(command: str, output: Path, source: Path = Path("/dev/null")) -> Cost:
    # GNU time gives the command's own peak; wait4 would count the memory forked from Python.
    timed = ["time", "-qf", "%M", *shlex.split(command)]
    with source.open("rb") as stdin, output.open("wb") as stdout:
        start = time.perf_counter()
        done = subprocess.run(timed, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
    # With two files, 1 says that they differ. Trouble comes with a message.
    if done.returncode not in (0, 1) or (done.returncode and len(done.stderr.splitlines()) > 1):
        raise ChildProcessError(f"{command}: {done.stderr.splitlines()[0]}")
    return Cost(seconds, int(done.stderr.split()[-1]) / 1024)


def first_screen(command: str, diff: Path, word: str = START_WORD) -> Cost:
    with running(piped(command, [diff]), word) as pager:
        return Cost(pager.first_screen_seconds)


def go_to_end(command: str, diffs: Sequence[Path]) -> Cost:
    with paging(command, diffs) as pager:
        return Cost(pager.seconds_to_end(), pager.peak_megabytes())


def search_to_end(command: str, diff: Path) -> Cost:
    with paging(command, [diff]) as pager:
        return Cost(pager.seconds_to_find())


def scrolling_bytes(command: str, diff: Path, first_keys: str = "") -> tuple[float, float]:
    """The mean bytes sent for one line and for one page."""
    with paging(command, [diff]) as pager:
        pager.bytes_for(first_keys, quiet_seconds=0.5)
        for _ in range(60):  # a cursor must reach the bottom before anything scrolls
            pager.bytes_for("j")
        line = mean(pager.bytes_for("j") for _ in range(200))
        return line, mean(pager.bytes_for(" ") for _ in range(30))
