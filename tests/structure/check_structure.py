#!/usr/bin/env python3
"""Checks the rules of docs/architecture.md. Run from the top of the sources, after a build.

    check_structure.py BUILD_FOLDER

Each rule is a function from facts about the tree to those that break it. It is first shown a
made-up offence, so that a rule which has stopped working fails too.
"""

import graphlib
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

SKIPPED = 77

# A file may include only its own layer and those before it. The longest name that fits counts.
LAYERS = """
    src/twain src/base src/io src/diff src/git src/patch src/words src/syntax src/mechanical
    src/review src/forge src/origin src/mail src/stage
    src/view/model/query src/view/view.h src/view/model src/view/layout src/view/move src/view
    src/exports
    ui/cli/report ui/cli/less_habits ui/cli/options ui/term ui/app/action ui/app/keymap
    ui/cli/user_commands ui/cli/config
    ui/source ui/filter ui/app ui/panes ui/app/actions ui/cli ui/static
""".split()

# Each with the folder that may include it.
PRIVATE_HEADERS: dict[str, str | tuple[str, ...]] = {
    "src/git/batch.h": "src/git/",
    "src/git/command.h": "src/git/",
    "src/git/work.h": "src/git/",
    "src/review/sql.h": ("src/review/", "src/forge/"),
    "src/view/model/state.h": "src/view/",
    "ui/app/state.h": "ui/app/",
    "ui/panes/diff/state.h": "ui/panes/",
}

PRINTS = r"_*(v?[fd]?printf|f?puts|f?putc|putchar|perror|stdout|stderr)(_chk|_unlocked)?"
EXITS = r"_*(exit|Exit|quick_exit|abort|assert_fail|v?(err|warn)x?)"
STARTS_PROCESS = r"posix_spawnp?|v?fork|exec[lv]p?e?|system|popen"


@dataclass
class Tree:
    """Every key is the path of a source file."""

    texts: dict[str, str] = field(default_factory=dict)
    defines: dict[str, set[str]] = field(default_factory=dict)
    uses: dict[str, set[str]] = field(default_factory=dict)


def includes(tree: Tree) -> Iterator[tuple[str, str]]:
    for path, text in tree.texts.items():
        for name in re.findall(r'^ *# *include "(.*)"', text, re.MULTILINE):
            found = [root + name for root in ("src/", "ui/") if root + name in tree.texts]
            if found or "/" in name:
                yield path, found[0] if found else name


def layer_of(path: str) -> int | None:
    fitting = [name for name in LAYERS if re.match(re.escape(name) + r"(/|\.|$)", path)]
    return LAYERS.index(max(fitting, key=len)) if fitting else None


def includes_point_downwards(tree: Tree) -> Iterator[str]:
    for path, header in includes(tree):
        own, other = layer_of(path), layer_of(header)
        if own is None or other is None:
            yield f"{path if own is None else header} is in no layer"
        elif other > own:
            yield f"{path} includes {header}"


def private_headers_stay_private(tree: Tree) -> Iterator[str]:
    for path, header in includes(tree):
        if not path.startswith(PRIVATE_HEADERS.get(header, "")):
            yield f"{path} includes {header}"


def no_modules_call_each_other(tree: Tree) -> Iterator[str]:
    homes = {name: path for path, names in tree.defines.items() for name in names}
    calls = {path: {homes[name] for name in names if name in homes}
             for path, names in tree.uses.items()}
    while True:
        try:
            graphlib.TopologicalSorter(calls).prepare()
            return
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            yield " -> ".join(cycle)
            calls[cycle[0]].remove(cycle[1])


def users(tree: Tree, pattern: str, folder: str = "") -> Iterator[tuple[str, str]]:
    for path, names in tree.uses.items():
        if path.startswith(folder):
            yield from ((path, name) for name in names if re.fullmatch(pattern, name))


def src_neither_prints_nor_exits(tree: Tree) -> Iterator[str]:
    return (f"{path} uses {name}" for path, name in users(tree, f"{PRINTS}|{EXITS}", "src/"))


def only_the_screen_knows_curses(tree: Tree) -> Iterator[str]:
    curses = re.compile(r"^ *# *include <(.*curses.*|term|termcap)\.h>", re.MULTILINE)
    return (path for path, text in tree.texts.items()
            if curses.search(text) and path != "ui/term/screen.c")


def only_io_starts_processes(tree: Tree) -> Iterator[str]:
    return (f"{path} uses {name}" for path, name in users(tree, STARTS_PROCESS)
            if path != "src/io/child.c")


def only_src_git_runs_git(tree: Tree) -> Iterator[str]:
    starters = {path for path, _ in users(tree, "child_(start|run)")}
    for path, text in tree.texts.items():
        named = r'"(exec )?git[" ]' if path in starters else r'\{\s*"git"\s*,\s*"'
        if not path.startswith("src/git/") and re.search(named, text):
            yield path


def limits_are_documented(tree: Tree) -> Iterator[str]:
    documented = set(re.findall(r"\w+", Path("docs/limits.md").read_text()))
    limits = re.findall(r"^#define (LIMIT_\w+)", tree.texts["src/base/limits.h"], re.MULTILINE)
    return (limit for limit in limits if limit not in documented)


def including(path: str, header: str) -> Tree:
    return Tree({path: f'#include "{header.partition("/")[2]}"', header: ""})


RULES = {
    includes_point_downwards: including("src/view/model/item.c", "src/view/layout/row.h"),
    private_headers_stay_private: including("ui/panes/help.c", "ui/app/state.h"),
    no_modules_call_each_other: Tree({}, {"a": {"f"}, "b": {"g"}}, {"a": {"g"}, "b": {"f"}}),
    src_neither_prints_nor_exits: Tree(uses={"src/io/file.c": {"__fprintf_chk"}}),
    only_the_screen_knows_curses: Tree({"src/view/view.c": "#include <ncurses.h>"}),
    only_io_starts_processes: Tree(uses={"ui/app/editor.c": {"system"}}),
    only_src_git_runs_git: Tree({"ui/a.c": '"git diff"'}, uses={"ui/a.c": {"child_run"}}),
    limits_are_documented: Tree({"src/base/limits.h": "#define LIMIT_UNHEARD_OF 1"}),
}


class Build:
    def __init__(self, folder: Path):
        self.folder = folder
        self.objects: dict[str, str] = {}
        self.commands: dict[str, list[str]] = {}
        for entry in json.loads((folder / "compile_commands.json").read_text()):
            if re.match(r"src/libtwain-core|ui/libtwain-ui|ui/twain\.p", entry["output"]):
                source = (folder / entry["file"]).resolve()
                name = entry["file"] if source.is_relative_to(folder) else str(
                    source.relative_to(Path.cwd()))
                self.objects[entry["output"]] = name
                self.commands[name] = shlex.split(entry["command"])
        command = self.commands["ui/cli/main.c"]
        self.compiler = command[:next(i for i, word in enumerate(command) if word[0] == "-")]
        self.flags = [word for word in command if re.match("-[ID]|-std=|-fsanitize=", word)]

    def run(self, command: list[str]) -> str:
        return subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.PIPE,
                              text=True).stdout

    def read_tree(self) -> Tree:
        paths = [path for top in ("src", "ui") for path in sorted(Path(top).rglob("*.[ch]"))]
        tree = Tree({str(path): path.read_text() for path in paths})
        for line in self.run(["nm", "-APg", *self.objects]).splitlines():
            place, name, kind = line.split()[:3]
            table = tree.uses if kind == "U" else tree.defines
            table.setdefault(self.objects[place.rstrip(":")], set()).add(name)
        return tree

    def reached_from(self, functions: Iterable[str], scratch: Path) -> set[str]:
        """What these need from other libraries. The linker drops all that they do not reach."""
        library = str(scratch / "reached.so")
        roots = [f"-Wl,-u,{name}" for name in functions]
        self.run([*self.compiler, "-shared", "-Wl,--gc-sections", *roots, "-o", library,
                  "src/libtwain-core.a"])
        return {re.split("[ @]", line)[0]
                for line in self.run(["nm", "-DPu", library]).splitlines()}


def view_reaches_no_process_or_database(build: Build, tree: Tree, scratch: Path) -> list[str]:
    def slow_calls(folder: str) -> list[str]:
        functions = [name for path, names in tree.defines.items() if path.startswith(folder)
                     for name in names]
        return [name for name in sorted(build.reached_from(functions, scratch))
                if re.fullmatch(STARTS_PROCESS + "|sqlite3_.*|dlopen", name)]

    reached = set(slow_calls("src/review/"))
    if "posix_spawnp" not in reached or not {"sqlite3_step", "dlopen"} & reached:
        return ["this rule does not see that src/review reaches both"]
    return slow_calls("src/view/")


def headers_compile_together(build: Build, tree: Tree, scratch: Path) -> list[str]:
    source = scratch / "all.c"
    source.write_text("".join(f'#include "{Path(path).resolve()}"\n'
                              for path in tree.texts if path.endswith(".h")))
    result = subprocess.run([*build.compiler, *build.flags, "-Werror", "-fsyntax-only", source],
                            cwd=build.folder, stderr=subprocess.PIPE, text=True)
    return [result.stderr] if result.returncode != 0 else []


def main() -> int:
    build = Build(Path(sys.argv[1]).resolve())
    if any(flag.startswith("-fsanitize=") for flag in build.flags):
        return SKIPPED  # a sanitizer adds calls of its own
    tree = build.read_tree()
    broken = {rule.__name__: sorted(set(rule(tree))) if any(rule(offence))
              else ["this rule misses a made-up offence"] for rule, offence in RULES.items()}
    with tempfile.TemporaryDirectory() as scratch:
        for check in (view_reaches_no_process_or_database, headers_compile_together):
            broken[check.__name__] = check(build, tree, Path(scratch))
    for name, offenders in broken.items():
        if offenders:
            print(f"broken: {name.replace('_', ' ')}", *offenders, sep="\n    ")
    return 1 if any(broken.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
