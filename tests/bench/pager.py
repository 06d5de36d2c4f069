"""Measures a pager as a person meets it: on a pseudo-terminal, with the diff coming down a pipe.

A small file is added before the diff and one after it. Their words mark, in the bytes that the
pager sends, the moments when the start and the end are on screen.
"""

import contextlib
import fcntl
import os
import re
import select
import shlex
import signal
import struct
import termios
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

COLUMNS, ROWS = 200, 50
PATIENCE_SECONDS = 180
REPEAT_SECONDS = 1 / 30  # of a held key
# The word searched for is echoed as it is typed, so its neighbour shows that it was found.
START_WORD, SOUGHT_WORD, END_WORD = "zqxstartjvk", "zqxsoughtjvk", "jvkfinishzqx"
# Pagers ask for the terminal's colours and wait for the answer.
ANSWERS = {
    b"]10;?": b"\033]10;rgb:d0d0/d0d0/d0d0\033\\",
    b"]11;?": b"\033]11;rgb:1010/1010/1010\033\\",
    b"[c": b"\033[?62;22c",
}
QUESTION = re.compile(b"\033(" + b"|".join(map(re.escape, ANSWERS)) + b")")


def added_file(name: str, line: str) -> str:
    return f"diff --git a/{name} b/{name}\n--- a/{name}\n+++ b/{name}\n@@ -0,0 +1 @@\n+{line}\n"


class Pager:
    """A running pager that has drawn its first screen."""

    def __init__(self, session: int, terminal: int) -> None:
        self.session = session
        self.terminal = terminal
        self.first_screen_seconds = 0.0
        self.unfinished = b""  # the start of what may be a question

    def receive(self, timeout: float) -> bytes:
        readable, _, _ = select.select([self.terminal], [], [], timeout)
        output = os.read(self.terminal, 65536) if readable else b""
        *parts, rest = QUESTION.split(self.unfinished + output)
        for question in parts[1::2]:
            os.write(self.terminal, ANSWERS[question])
        self.unfinished = rest[-max(map(len, ANSWERS)):]
        return output

    def receive_until(self, moment: float) -> None:
        while (left := moment - time.perf_counter()) > 0:
            self.receive(left)

    def seconds_after_holding(self, key: str, seconds: float, quiet_seconds: float) -> float:
        """How long output goes on once a held key is released."""
        start = released = time.perf_counter()
        for press in range(round(seconds / REPEAT_SECONDS)):
            self.receive_until(start + press * REPEAT_SECONDS)
            os.write(self.terminal, key.encode())
            released = time.perf_counter()
        last_output = released
        while self.receive(quiet_seconds):
            last_output = time.perf_counter()
        return last_output - released

    def seconds_until(self, word: str, keys: str = "", again: bool = False) -> float:
        """Sends `keys`, and times the wait for `word`. With `again`, repeats them when idle."""
        start = pressed = time.perf_counter()
        os.write(self.terminal, keys.encode())
        recent = b""
        while word.encode() not in recent:
            now = time.perf_counter()
            if now - start > PATIENCE_SECONDS:
                raise TimeoutError(f"nothing after {PATIENCE_SECONDS} s")
            if again and now - pressed > 0.1:
                os.write(self.terminal, keys.encode())
                pressed = now
            recent = recent[-len(word):] + self.receive(0.02)
        return time.perf_counter() - start

    def seconds_to_end(self) -> float:
        # Some pagers stop at the end of what they have read so far.
        return self.seconds_until(END_WORD, "G", again=True)

    def seconds_to_find(self) -> float:
        return self.seconds_until(END_WORD, f"/{SOUGHT_WORD}\r")

    def bytes_for(self, key: str, quiet_seconds: float = 0.004) -> int:
        """Presses `key`, and counts the output until it pauses."""
        os.write(self.terminal, key.encode())
        count, timeout = 0, max(0.25, quiet_seconds)
        give_up = time.perf_counter() + 2
        while time.perf_counter() < give_up and (output := self.receive(timeout)):
            count, timeout = count + len(output), quiet_seconds
        return count

    def peak_megabytes(self) -> float:
        """The pager's own peak resident memory, once what it does in the background is done."""
        self.bytes_for("", quiet_seconds=0.3)
        kilobytes: list[int] = []
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError):
                if os.getsid(int(pid)) == self.session:
                    status = Path("/proc", pid, "status").read_text()
                    if re.match(r"Name:\s+(twain|less)\n", status):
                        kilobytes += map(int, re.findall(r"VmHWM:\s+(\d+)", status))
        if not kilobytes:
            raise ChildProcessError("the pager has ended")
        return max(kilobytes) / 1024


def piped(command: str, diffs: Sequence[Path]) -> str:
    feed = [
        ["printf", "%s", added_file("h", START_WORD)],
        ["cat", *map(str, diffs)],
        ["printf", "%s", added_file("t", f"{SOUGHT_WORD} {END_WORD}")],
    ]
    return f"{{ {'; '.join(map(shlex.join, feed))}; }} | {command}"


def paging(command: str, diffs: Sequence[Path]) -> contextlib.AbstractContextManager[Pager]:
    return running(piped(command, diffs))


@contextlib.contextmanager
def running(script: str, word: str = START_WORD) -> Iterator[Pager]:
    """Runs a shell command on a terminal, until it shows `word`."""
    start = time.perf_counter()
    session, terminal = os.forkpty()
    if session == 0:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.execv("/bin/sh", ["sh", "-c", script])
    try:
        pager = Pager(session, terminal)
        pager.seconds_until(word)
        pager.first_screen_seconds = time.perf_counter() - start
        yield pager
    finally:
        os.killpg(session, signal.SIGKILL)
        os.waitpid(session, 0)
        os.close(terminal)
