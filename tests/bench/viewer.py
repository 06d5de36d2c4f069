"""The viewer beside less and delta: how soon it answers, its memory, and the bytes it sends."""

import contextlib
import json
import shlex
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

import corpus
import measure
from measure import in_turns
from pager import REPEAT_SECONDS, running
from table import DELTA, LESS, Row, Setup, at_most, faster, growth, require

PAGES = 1000
NOTES = 1000
# The last bytes of a page: twain's question to the terminal, and less's prompt.
FRAME_ENDS = {"twain": "\033[c", LESS: ":\033[K"}
LAST_ROWS = FRAME_ENDS | {"twain": "h help"}


def clone_with_notes(setup: Setup) -> Path:
    """A note on the first line of each of the files that were changed last."""
    clone = setup.scratch / "clone"
    corpus.git(setup.scratch, "clone", "-q", "--shared", str(setup.corpus / "repo"), str(clone))
    named = corpus.git(clone, "log", "--name-only", "--format=").decode().splitlines()
    paths = [path for path in dict.fromkeys(named) if (clone / path).is_file()][:NOTES]
    records = setup.write("notes", "".join(
        json.dumps({"path": path, "line": 1, "text": "?",
                    "quote": (clone / path).read_text().partition("\n")[0]}) + "\n"
        for path in paths))
    with contextlib.chdir(clone):
        setup.run("twain --import-notes", records)
        setup.run("twain --notes=json")
    if len((setup.scratch / "output").read_bytes().splitlines()) != NOTES:
        raise ChildProcessError("the notes were not imported")
    return clone


def first(setup: Setup) -> Iterator[Row]:
    for work, repo in (("first screen, from a pipe", setup.corpus / "repo"),
                       (f"the same, with {NOTES:,} notes", clone_with_notes(setup))):
        with contextlib.chdir(repo):
            ours, less = in_turns(
                setup.runs * 30,
                lambda pager: measure.first_screen(pager, setup.log, LAST_ROWS[pager]), LAST_ROWS)
        yield at_most(work, "ms", ours.seconds * 1000, "less", less.seconds * 1000,
                      less.seconds * 1300)


def end(setup: Setup) -> Iterator[Row]:
    ours, less = in_turns(setup.runs * 3, lambda pager: measure.go_to_end(pager, [setup.big]),
                          ["twain", LESS])
    yield faster("`G` on `big-colour.diff`, piped", ours, "less", less, 8)
    yield at_most("peak memory there", "MB", ours.megabytes, "less", less.megabytes, 16)


def search(setup: Setup) -> Iterator[Row]:
    ours, less = in_turns(setup.runs, lambda pager: measure.search_to_end(pager, setup.big),
                          ["twain", LESS])
    yield faster("search to the end of `big-colour.diff`", ours, "less", less, 20)


def tenfold(setup: Setup) -> Iterator[Row]:
    once, ours = in_turns(setup.runs, lambda copies: measure.go_to_end("twain", copies),
                          [[setup.big], [setup.big] * 10])
    less = measure.go_to_end(LESS, [setup.big] * 10)
    yield at_most("peak memory at ten times `big-colour.diff`", "MB", ours.megabytes, "less",
                  less.megabytes, 16)
    yield growth("`G` on ten times `big-colour.diff`", once, ours)


def scrolling(setup: Setup) -> Iterator[Row]:
    require("delta")
    line, page = measure.scrolling_bytes("twain", setup.log)
    delta_line, delta_page = measure.scrolling_bytes(DELTA, setup.log)
    yield at_most("one line of scrolling", "bytes", line, "delta", delta_line, delta_line * 1.3)
    yield at_most("one page", "bytes", page, "delta", delta_page, delta_page * 0.7)
    # One diff across many commits has enough files to fill the tree.
    wide = setup.scratch / "wide.diff"
    wide.write_bytes(corpus.git(setup.corpus / "repo", "diff", "--color=always", "HEAD~20"))
    line, _ = measure.scrolling_bytes("twain", wide, first_keys="t")
    delta_line, _ = measure.scrolling_bytes(DELTA, wide)
    yield at_most("one line with a full tree open", "bytes", line, "delta", delta_line, 1500)


def page_times(repo: Path, command: str) -> list[float]:
    """The milliseconds from each press of Space to the end of its frame."""
    log = shlex.join(["env", f"GIT_PAGER={command}", "git", "-C", str(repo), "log", "-p"])
    with running(log, "commit") as pager:
        pager.bytes_for("", quiet_seconds=0.5)
        times = []
        for _ in range(PAGES):
            next_press = time.perf_counter() + REPEAT_SECONDS
            times.append(pager.seconds_until(FRAME_ENDS[command], " ") * 1000)
            pager.receive_until(next_press)
        return times


def latency(setup: Setup) -> Iterator[Row]:
    for project in corpus.HISTORIES:
        repo = corpus.history(setup.corpus, project) / "repo"
        (middle, slow), (less_middle, less_slow) = (
            (median(times), quantiles(times, n=100)[-1])
            for times in (page_times(repo, command) for command in FRAME_ENDS))
        yield Row(f"key to frame in `git log -p`, 99th percentile ({project.name})",
                  f"{slow:.1f} ms, median {middle:.1f} ms",
                  f"less {less_slow:.1f} ms, median {less_middle:.1f} ms",
                  f"{slow / middle:.1f}x its median", "at most 3x", slow <= 3 * middle)
