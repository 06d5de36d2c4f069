"""Real inputs to measure on, made from three releases of LLVM's headers in Debian 12.

13/ 14/ 15/        the trees
old.txt, new.txt   trees 13 and 15, each joined into one file
repo/              tree 13, then one commit for each top folder that a release changed
log-colour.diff    its `git log -p` after the first commit, coloured as for a pager
big-colour.diff    that log, repeated up to 128 MB
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

RELEASES = ("13", "14", "15")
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


def git(repo: Path, *args: str) -> bytes:
    return subprocess.check_output(["git", "-C", repo, *args], env=os.environ | GIT_SETTINGS)


def fetch_tree(release: str, tree: Path) -> None:
    with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
        download = ["apt-get", "-qq", "-oAPT::Sandbox::User=", "download", f"llvm-{release}-dev"]
        if not shutil.which("apt-get") or subprocess.call(download, cwd=scratch) != 0:
            sys.exit("the corpus needs Debian 12's packages; or set TWAIN_CORPUS to a copy of it")
        subprocess.check_call(["dpkg-deb", "-x", next(Path(scratch).glob("*.deb")), scratch])
        headers = Path(scratch, "usr/include", f"llvm-{release}", "llvm")
        for generated in list(headers.rglob("*.inc")):
            generated.unlink()
        headers.rename(tree)


def join_tree(tree: Path) -> bytes:
    paths = sorted(tree.rglob("*"), key=str)
    return b"".join(path.read_bytes() for path in paths if path.is_file())


def commit_releases(folder: Path, repo: Path) -> None:
    shutil.rmtree(repo, ignore_errors=True)
    git(folder, "init", "-q", "-b", "main", str(repo))
    first, *later = RELEASES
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


def build(folder: Path) -> None:
    """Fills `folder`, unless it already holds a corpus."""
    big = folder / "big-colour.diff"
    if big.exists() and big.stat().st_size >= BIG_BYTES:
        return
    print(f"building the corpus in {folder} (a download of about 110 MB)", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    for release in RELEASES:
        if not (folder / release).exists():
            fetch_tree(release, folder / release)
    (folder / "old.txt").write_bytes(join_tree(folder / RELEASES[0]))
    (folder / "new.txt").write_bytes(join_tree(folder / RELEASES[-1]))
    commit_releases(folder, folder / "repo")
    log = git(folder / "repo", "log", "-p", "--min-parents=1", "--color=always")
    (folder / "log-colour.diff").write_bytes(log)
    big.write_bytes(log * -(-BIG_BYTES // len(log)))
