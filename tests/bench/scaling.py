"""Cost must grow no faster than the input: each row is beside a tenth of the same work."""

import json
import tempfile
from collections.abc import Iterator

import measure
import review_growth
import shapes
from measure import Cost, in_turns, median_cost
from table import Row, Setup, growth, operands


def scaling(setup: Setup) -> Iterator[Row]:
    for work, make_patch, size in shapes.PATCHES:
        patches = [[setup.write(f"{n}.diff", make_patch(n))] for n in (size // 10, size)]
        costs = in_turns(setup.runs, lambda patch: measure.go_to_end("twain", patch), patches)
        yield growth(f"`G` on {work}", *costs)
    for work, make_pair, size in shapes.FILE_PAIRS:
        commands = ["twain " + operands(*map(setup.write, (f"{n}.old", f"{n}.new"), make_pair(n)))
                    for n in (size // 10, size)]
        yield growth(f"comparing {work}", *in_turns(setup.runs, setup.run, commands))


def notes(setup: Setup) -> Iterator[Row]:
    """Each count of notes is on a file of three times as many lines, outside any repository."""

    def costs(count: int) -> tuple[Cost, Cost]:
        lines = [f"value_{i} = compute(first, second);" for i in range(3 * count)]
        setup.write("noted", "".join(line + "\n" for line in lines))
        records = setup.write("notes", "".join(
            json.dumps({"path": "noted", "line": i + 1, "quote": lines[i], "text": "?"})
            + "\n" for i in range(0, len(lines), 3)))
        twain = f"env -C {setup.scratch} XDG_STATE_HOME={tempfile.mkdtemp(dir=setup.scratch)} twain"
        return setup.run(f"{twain} --import-notes", records), setup.run(f"{twain} --notes")

    runs = [costs(1000) + costs(10000) for _ in range(setup.runs)]
    medians = [median_cost(each) for each in zip(*runs)]
    for work, tenth, whole in zip(("importing", "listing"), medians[:2], medians[2:]):
        yield growth(f"{work} 10,000 notes on one file", tenth, whole)


def reviews(setup: Setup) -> Iterator[Row]:
    return (growth(*costs) for costs in review_growth.costs(setup.scratch, setup.runs))
