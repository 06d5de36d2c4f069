"""Real inputs to measure on, made from releases of three projects.

The corpus's folder has LLVM's headers, `python/` has Python's library, and `git/` git's sources.

RELEASE/           the trees
old.txt, new.txt   the first and the last tree, each joined into one file
repo/              the first tree, then one commit for each top entry that a release changed
log-colour.diff    its `git log -p` after the first commit, coloured as for a pager
big-colour.diff    that log, repeated up to 128 MB; for LLVM only

`git/` has no history.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import releases

BIG_BYTES = 128_000_000
# Fixed settings, names and dates make the same commit ids, and so the same bytes, everywhere.
GIT_SETTINGS = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"} | {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (
        ("NAME", "A U Thor"),
        ("EMAIL", "author@example.com"),
        ("DATE", "2024-01-01T00:00:00Z"),
    )
}


class Project(NamedTuple):
    name: str
    subfolder: str
    releases: Sequence[str]
    fetch: Callable[[str, Path], None]


LLVM = Project("LLVM", "", ("13", "14", "15"), releases.llvm_headers)
PYTHON = Project("Python", "python", ("3.10", "3.11", "3.12", "3.13"), releases.python_library)
GIT = Project("git", "git", tuple(releases.GIT_SUITES), releases.git_sources)
HISTORIES = (LLVM, PYTHON)


def git(repo: Path, *args: str) -> bytes:
    return subprocess.check_output(["git", "-C", repo, *args], env=os.environ | GIT_SETTINGS)


def join_tree(tree: Path) -> bytes:
    paths = sorted(tree.rglob("*"), key=str)
    return b"".join(path.read_bytes() for path in paths if path.is_file())


def commit_releases(folder: Path, names: Sequence[str]) -> None:
    repo = folder / "repo"
    shutil.rmtree(repo, ignore_errors=True)
    git(folder, "init", "-q", "-b", "main", str(repo))
    first, *later = names
    shutil.copytree(folder / first, repo, dirs_exist_ok=True)
    git(repo, "add", "-A")
    git(repo, "commit", "-qm", f"Import release {first}")
    for release in later:
        tree = folder / release
        for name in sorted({*os.listdir(tree), *os.listdir(repo)} - {".git"}):
            git(repo, f"--work-tree={tree}", "add", "-A", "--", str(tree / name))
            if git(repo, "diff", "--cached", "--name-only"):
                git(repo, "commit", "-qm", f"Update {name} to release {release}")
        git(repo, "reset", "-q", "--hard")
        git(repo, "clean", "-qfd")


def pair(corpus: Path, project: Project) -> Path:
    """The project's folder, with its trees and joined files, which are made if they are missing."""
    folder = corpus / project.subfolder
    if not (folder / "new.txt").exists():
        print(f"downloading releases of {project.name} into {folder}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        for release in project.releases:
            if not (folder / release).exists():
                project.fetch(release, folder / release)
        write_whole(folder / "old.txt", join_tree(folder / project.releases[0]))
        write_whole(folder / "new.txt", join_tree(folder / project.releases[-1]))
    return folder


def history(corpus: Path, project: Project) -> Path:
    """The project's folder, with its repository and log as well."""
    folder = pair(corpus, project)
    if not (folder / "log-colour.diff").exists():
        commit_releases(folder, project.releases)
        write_whole(folder / "log-colour.diff",
                    git(folder / "repo", "log", "-p", "--min-parents=1", "--color=always"))
    return folder


def write_whole(path: Path, content: bytes) -> None:
    """An interrupted build leaves no file that looks finished."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.rename(path)


def build(corpus: Path) -> None:
    """Makes what every run needs. The other projects are fetched when first measured."""
    log, big = history(corpus, LLVM) / "log-colour.diff", corpus / "big-colour.diff"
    if not big.exists():
        write_whole(big, log.read_bytes() * -(-BIG_BYTES // log.stat().st_size))
