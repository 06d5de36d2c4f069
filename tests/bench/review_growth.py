"""Opening a review, `I` and `B`, each on an input and on a tenth of it."""

import shlex
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

import corpus
from measure import Cost, in_turns
from pager import END_WORD, START_WORD, running

FILES = 5_000
COMMITS = 5_000


def commit(branch: str, message: str, files: Iterable[tuple[str, str]], parent: str = "") -> str:
    """For `git fast-import`. All texts are ASCII."""
    return (f"commit refs/heads/{branch}\ncommitter A <a@example.com> 1700000000 +0000\n"
            f"data {len(message)}\n{message}\n" + (f"from {parent}\n" if parent else "")
            + "".join(f"M 100644 inline {path}\ndata {len(text)}\n{text}\n"
                      for path, text in files))


def load(repo: Path, commits: Iterable[str]) -> None:
    if not repo.exists():
        corpus.git(repo.parent, "init", "-q", "-b", "main", repo.name)
    subprocess.run(["git", "-C", repo, "fast-import", "--quiet", "--force"], check=True, text=True,
                   input="".join(commits))


def build_rebased_branch(repo: Path, count: int) -> None:
    """The author and upstream both edit every file. After round 1, the author edits a tenth."""

    def files(*edited: int, every: int = 1) -> Iterator[tuple[str, str]]:
        for n in range(0, count, every):
            yield f"d{n // 100:03}/f{n % 100:02}.c", "".join(
                f"{'long' if line in edited else 'int'} v{n}_{line};\n" for line in range(40))

    first = ("a", START_WORD + "\n")
    load(repo, [commit("main", "Base", files()),
                commit("topic", "Topic", [first, *files(10)], "refs/heads/main")])
    subprocess.run(["twain", "--finish-round", "topic"], cwd=repo, check=True,
                   stdout=subprocess.DEVNULL)
    load(repo, [commit("main", "Upstream", files(30), "refs/heads/main^0"),
                commit("topic", "Topic", [first, *files(10, 30)], "refs/heads/main"),
                commit("topic", "Answer", files(10, 20, 30, every=10))])


def build_history(repo: Path, count: int) -> None:
    """Only the first commit touches the line that is blamed, so git must walk them all."""
    rest = "".join(f"int v{line};\n" for line in range(100))
    load(repo, [commit("main", END_WORD if n == 0 else "Count",
                       [("file", f"first\n{rest}int count = {n};\n")]) for n in range(count)]
         + [commit("main", "Last", [("file", f"{START_WORD}\n{rest}")])])


def opening(repo: Path) -> Cost:
    with running(f"cd {shlex.quote(str(repo))}; twain --review topic") as pager:
        return Cost(pager.first_screen_seconds, pager.peak_megabytes())


def after(repo: Path, command: str, keys: str, timed_key: str, word: str) -> Cost:
    with running(f"cd {shlex.quote(str(repo))}; {command}") as pager:
        pager.bytes_for(keys, quiet_seconds=0.5)
        return Cost(pager.seconds_until(word, timed_key), pager.peak_megabytes())


def since(repo: Path) -> Cost:
    return after(repo, "twain --review topic", "g", "I", "Left")


def blame(repo: Path) -> Cost:
    return after(repo, "git show main | twain --paging=always", "/^first\r", "B", END_WORD)


def costs(scratch: Path, runs: int) -> Iterator[tuple[str, Cost, Cost]]:
    """Each work, with its cost on a tenth and on the whole."""
    for work, build, size, measure in (
        (f"opening a rebased review of {FILES:,} files", build_rebased_branch, FILES, opening),
        ("`I` there", build_rebased_branch, FILES, since),
        (f"`B` through {COMMITS:,} commits", build_history, COMMITS, blame),
    ):
        repos = {scratch / f"{build.__name__}-{count}": count for count in (size // 10, size)}
        for repo, count in repos.items():
            if not repo.exists():
                build(repo, count)
        tenth, whole = in_turns(runs, measure, repos)
        yield work, tenth, whole
