"""Fetches releases of real projects as trees of source files. Each function makes `tree`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Downloads need the user's proxies and mirrors, which the measurements go without.
USER_ENVIRONMENT = dict(os.environ)
# The Debian suite whose source package holds each release of git.
GIT_SUITES = {"2.30.2": "bullseye", "2.39.5": "bookworm"}


def fetch(command: list[str], scratch: str, needed: str) -> None:
    if not shutil.which(command[0]) or subprocess.call(command, cwd=scratch, stdout=sys.stderr,
                                                       env=USER_ENVIRONMENT):
        raise FileNotFoundError(f"the corpus needs {needed}; or set TWAIN_CORPUS to a copy of it")


def keep_only(tree: Path, *suffixes: str) -> None:
    for path in sorted(tree.rglob("*"), reverse=True):
        if path.is_symlink() or (path.is_file() and path.suffix not in suffixes):
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def llvm_headers(release: str, tree: Path) -> None:
    with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
        fetch(["apt-get", "-qq", "-oAPT::Sandbox::User=", "download", f"llvm-{release}-dev"],
              scratch, "Debian 12's packages")
        subprocess.check_call(["dpkg-deb", "-x", next(Path(scratch).glob("*.deb")), scratch])
        headers = Path(scratch, "usr/include", f"llvm-{release}", "llvm")
        for generated in list(headers.rglob("*.inc")):
            generated.unlink()
        headers.rename(tree)


def python_library(release: str, tree: Path) -> None:
    """Without what the packager added or generated."""
    with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
        fetch(["micromamba", "create", "-qy", "-p", f"{scratch}/python", "-c", "conda-forge",
               "--no-deps", "--always-copy", f"python=={release}.0"], scratch, "micromamba")
        library = Path(scratch, "python/lib", f"python{release}")
        for added in (library / "site-packages", *library.glob("config-*")):
            shutil.rmtree(added)
        for generated in list(library.glob("_sysconfigdata*")):
            generated.unlink()
        keep_only(library, ".py")
        library.rename(tree)


def git_sources(release: str, tree: Path) -> None:
    """The C and the shell, tests included. apt works in a folder of its own, on the same mirror."""
    needed = f"the source packages of Debian {GIT_SUITES[release]}"
    with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
        fetch(["sh", "-c", "apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' >mirrors"],
              scratch, needed)
        mirror = Path(scratch, "mirrors").read_text().partition("\n")[0]
        Path(scratch, "lists/partial").mkdir(parents=True)
        Path(scratch, "sources.list").write_text(f"deb-src {mirror} {GIT_SUITES[release]} main\n")
        apt = ["apt-get", "-qq", "-oAPT::Sandbox::User=", "-oDir::Etc::SourceParts=/dev/null",
               f"-oDir::Etc::SourceList={scratch}/sources.list",
               f"-oDir::State::Lists={scratch}/lists", f"-oDir::Cache={scratch}"]
        fetch([*apt, "update"], scratch, needed)
        fetch([*apt, "source", "--download-only", "git"], scratch, needed)
        fetch(["tar", "-xf", f"git_{release}.orig.tar.xz"], scratch, needed)
        keep_only(Path(scratch, f"git-{release}"), ".c", ".h", ".sh")
        Path(scratch, f"git-{release}").rename(tree)
