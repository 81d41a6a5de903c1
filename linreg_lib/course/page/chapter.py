"""Run a cell of a chapter, after those earlier statements that it needs.

Every run starts afresh. So the result depends only on the code that the reader sees,
and never on which cells were run before, or how often.
"""

import ast
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypedDict

from linreg_lib import course
from linreg_lib.course.page.failures import ERROR
from linreg_lib.course.page.origins import Origins
from linreg_lib.course.page.outputs import Outputs
from linreg_lib.course.page.running import new_names, outcome_of, run_and_display
from linreg_lib.course.page.small_table import NotPandasError
from linreg_lib.course.page.statements import Statement, statements
from linreg_lib.course.page.tasks import report_progress

# A reader may use these whether or not the chapter imports them.
_OFFERED = ("diagnostics", "load_data", "plot", "table")
_LIBRARIES = {
    "matplotlib": "Matplotlib",
    "pandas": "pandas",
    "scipy": "SciPy",
    "sklearn": "scikit-learn",
    "statsmodels": "statsmodels",
}


class Source(TypedDict):
    """``number`` counts the open cells, and is 0 for a hidden one."""

    source: str
    number: int


@dataclass
class _Trouble:
    """What stopped a run. ``cell`` is None unless it was an earlier one."""

    cell: Source | None = None
    value: str = ""
    library: str = ""


def run(cells: list[Source]) -> dict[str, Any]:
    """Run the last of these cells, and return its ``status`` and ``outputs``.

    ``used`` has the numbers of the open cells that it took values from. If it failed
    for want of a library, ``lacks`` names that, and ``through`` names the earlier
    value, if any, that needed it.
    """
    trouble, used = _Trouble(), set[int]()

    def act() -> None:
        names = new_names() | {name: getattr(course, name) for name in _OFFERED}
        names["course"] = course
        try:
            for cell, statement, value in _needed(cells, trouble):
                trouble.cell, trouble.value = cell, value
                used.add(cell["number"])
                with Outputs().collecting():
                    statement.run(names)
                report_progress(0)
            trouble.cell, trouble.value = None, ""
            run_and_display(cells[-1]["source"], _filename(len(cells) - 1), names)
        except ModuleNotFoundError as error:
            trouble.library = _LIBRARIES.get(str(error.name).partition(".")[0], "")
            raise
        except NotPandasError:
            trouble.library = "pandas"
            raise

    result = outcome_of(act)
    if trouble.cell:
        error = result["outputs"][-1][ERROR]
        _blame_earlier_cell(error, trouble.cell["number"], trouble)
    return result | {
        "used": sorted(used - {0}),
        "lacks": trouble.library,
        "through": trouble.value,
    }


def _needed(
    cells: list[Source], trouble: _Trouble
) -> list[tuple[Source, Statement, str]]:
    """Return the earlier statements to run, each with a name that it is run for."""
    earlier = []
    for index, cell in enumerate(cells[:-1]):
        trouble.cell = cell
        earlier += [(cell, it) for it in statements(cell["source"], _filename(index))]
    trouble.cell = None
    origins = _origins_after(*(cell["source"] for cell in cells[:-1])).branch()
    wanted_for: dict[int, str] = {}
    for statement in statements(cells[-1]["source"], _filename(len(cells) - 1)):
        for name, positions in sorted(origins.add(statement.node).items()):
            for position in positions:
                wanted_for.setdefault(
                    position, "" if name in origins.imported else name
                )
    return [
        (cell, statement if cell["number"] else _unchecked(statement), wanted_for[at])
        for at, (cell, statement) in enumerate(earlier)
        if at in wanted_for
    ]


@lru_cache
def _origins_after(*sources: str) -> Origins:
    """Trace these cells. From one run to the next, most of them stay the same."""
    if not sources:
        return Origins()
    origins = _origins_after(*sources[:-1]).branch()
    for statement in statements(sources[-1], _filename(len(sources) - 1)):
        origins.add(statement.node)
    return origins


class _DropAssertions(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.Pass:
        return ast.copy_location(ast.Pass(), node)


def _unchecked(statement: Statement) -> Statement:
    """A hidden cell asserts what the book says, which need not hold after an edit."""
    return replace(statement, node=_DropAssertions().visit(statement.node))


def _filename(index: int) -> str:
    return f"cell {index} of the chapter"


def _blame_earlier_cell(error: dict[str, Any], number: int, trouble: _Trouble) -> None:
    place = f"cell {number}" if number else "the chapter's hidden code"
    if not trouble.library:
        error["message"] = (
            f"This cell has not run, because {place}, further up, failed. "
            + error["message"]
        )
    elif trouble.value:
        error["message"] = (
            f"This cell uses `{trouble.value}`, which the chapter makes with "
            f"{trouble.library}. The Python in this page lacks that library, so use "
            "the workbook."
        )
    lines = [(label.replace("Your", "Its"), text) for label, text in error["evidence"]]
    error["evidence"] = [("The trouble is in", place), *lines]
