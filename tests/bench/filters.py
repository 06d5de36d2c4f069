"""`--print` and `--json` on each history."""

import json
from collections.abc import Iterator

import corpus
from measure import in_turns
from table import Row, Setup, at_most, faster, require


def printing(setup: Setup) -> Iterator[Row]:
    require("delta")
    commands = ["twain --print -s --width 200", "delta -s --width 200 --paging=never --dark"]
    for project in corpus.HISTORIES:
        with setup.inside(project) as log:
            ours, delta = in_turns(setup.runs, lambda command: setup.run(command, log), commands)
        yield faster(f"`--print -s --width 200` on the log ({project.name})", ours, "delta", delta,
                     40)


def mechanical(setup: Setup) -> Iterator[Row]:
    for project in corpus.HISTORIES:
        with setup.inside(project) as log:
            setup.run("twain --json", log)
            yield mechanical_share(setup, project)
            for flags in ("--print -s --width 200", "--json"):
                commands = [f"twain {flags} --mechanical={how}" for how in ("quiet", "plain")]
                ours, plain = in_turns(setup.runs, lambda each: setup.run(each, log), commands)
                yield at_most(f"finding them, with `{flags}`", "ms", ours.seconds * 1000,
                              "`--mechanical=plain`", plain.seconds * 1000, plain.seconds * 3000)


def mechanical_share(setup: Setup, project: corpus.Project) -> Row:
    """In the latest output. The share is the history's own, so only one has a target."""
    with (setup.scratch / "output").open(encoding="utf-8") as output:
        changed = [record for record in map(json.loads, output) if record["kind"] in ("add", "del")]
    share = sum("mechanical" in record for record in changed) / len(changed)
    target, met = ("at least 18%", share >= 0.18) if project is corpus.LLVM else ("", None)
    return Row(f"changed lines of the log that are mechanical ({project.name})", f"{share:.1%}",
               f"of {len(changed):,}", "", target, met)
