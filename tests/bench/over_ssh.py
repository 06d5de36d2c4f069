"""Holding a key over a slow link: a real sshd and ssh on loopback, with relay.py between them."""

import contextlib
import getpass
import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from pager import piped, running
from table import DELTA, Row, Setup, require

# Each has its name, its bytes, the seconds for which it is held, and the most that output may lag:
# a round trip and three frames, which are the one awaited, the one behind it, and the last.
HELD_KEYS = (("`j`", "j", 5, 0.5), ("Space", " ", 1, 2.5))
# Longer than the link takes to bring any one packet of ssh's.
QUIET_SECONDS = 3


def options(**settings: object) -> list[str]:
    return [f"-o{name}={value}" for name, value in settings.items()]


@contextlib.contextmanager
def server(folder: Path) -> Iterator[list[str]]:
    """Runs an sshd that admits only a key made now, and gives the command that logs in to it."""
    os.environ["PATH"] += ":/usr/sbin"
    sshd = require("sshd")
    folder.mkdir()
    for name in ("host", "user"):
        subprocess.check_call(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name])
    (folder / "known").write_text("bench " + (folder / "host.pub").read_text())
    if os.getuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # its empty root, which its service would make
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve = [sshd, "-De", "-f/dev/null", *options(
        ListenAddress=f"127.0.0.1:{port}", HostKey=folder / "host", PidFile="none",
        AuthorizedKeysFile=folder / "user.pub", AuthenticationMethods="publickey",
        StrictModes="no", PermitUserRC="no", DisableForwarding="yes")]
    relay = shlex.join([sys.executable, str(Path(__file__).with_name("relay.py")), str(port)])
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as daemon:
        try:
            assert daemon.stderr
            if "listening" not in (first_words := daemon.stderr.readline()):
                raise ChildProcessError(f"sshd: {first_words.strip()}")
            yield [require("ssh"), "-tt", "-F/dev/null", *options(
                ProxyCommand=relay, IdentityFile=folder / "user", IdentitiesOnly="yes",
                IdentityAgent="none", UserKnownHostsFile=folder / "known", BatchMode="yes",
                User=getpass.getuser()), "bench"]
        finally:
            daemon.terminate()


def lag(login: list[str], script: str, key: str, seconds: float) -> float:
    here = shlex.join(["env", "-C", os.getcwd(), *map("=".join, os.environ.items()), "sh", "-c"])
    with running(shlex.join([*login, f"{here} {shlex.quote(script)}"])) as pager:
        while pager.receive(QUIET_SECONDS):
            continue
        return pager.seconds_after_holding(key, seconds, QUIET_SECONDS)


def ssh(setup: Setup) -> Iterator[Row]:
    require("delta")
    with server(setup.scratch / "ssh") as login:
        for name, key, seconds, limit in HELD_KEYS:
            ours, delta = (lag(login, piped(command, [setup.log]), key, seconds)
                           for command in ("twain", DELTA))
            yield Row(f"output after {name} is held for {seconds} s, over slow SSH",
                      f"{ours:.1f} s", f"delta {delta:.1f} s", f"{ours / delta:.2f}x",
                      f"at most {limit} s", ours <= limit)
