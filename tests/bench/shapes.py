"""Inputs of awkward shapes, at any size, for checking that cost grows no faster than input."""

from collections.abc import Callable


def numbered(template: str, count: int) -> str:
    return "".join(template.format(number) for number in range(count))


def one_hunk(count: int, body: str) -> str:
    return f"diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -1,{count} +1,{count} @@\n{body}"


def many_files(count: int) -> str:
    name = "src/{0:06}.c"
    change = f"diff --git a/{name} b/{name}\n--- a/{name}\n+++ b/{name}\n@@ -1 +1 @@\n"
    commit = f"commit {'1' * 40}\n\n    Touch every file\n\n"
    return commit + numbered(change + "-int v = {0};\n+long v = {0};\n", count)


def long_run(count: int) -> str:
    return one_hunk(count, numbered("-int v{};\n", count) + numbered("+long v{};\n", count))


def long_line(size: int) -> str:
    return one_hunk(1, "-short\n+" + "f(x, 12); " * (size // 10) + "\n")


def nothing_in_common(count: int) -> tuple[str, str]:
    return numbered("old line {}\n", count), numbered("new line {}\n", count)


def repeated_line(count: int) -> tuple[str, str]:
    # The differing ends keep the engine from trimming everything away.
    return "a\n" + "same\n" * count + "b\n", "c\n" + "same\n" * (count + count // 10) + "d\n"


# Each has its description, its maker and its full size.
PATCHES: list[tuple[str, Callable[[int], str], int]] = [
    ("100,000 files in one commit", many_files, 100_000),
    ("a million removed and a million added lines", long_run, 1_000_000),
    ("one 100 MB line", long_line, 100_000_000),
]
FILE_PAIRS: list[tuple[str, Callable[[int], tuple[str, str]], int]] = [
    ("two files of a million lines with nothing in common", nothing_in_common, 1_000_000),
    ("two files of one line repeated a million times", repeated_line, 1_000_000),
]
