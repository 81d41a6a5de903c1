"""The top of a CSV file, for a reader who has yet to name its columns."""

from collections import Counter
from itertools import islice, zip_longest

from linreg_lib.course.tables.alignment import starts_with_row_names
from linreg_lib.course.tables.rows import (
    HEADER_WITHIN,
    SEPARATORS,
    Row,
    likeliest_header,
    split,
)


def first_cells(text: str) -> dict[str, list[str]]:
    """Return the first cells under each name of what seems to be the header.

    This is only a guess. `read_table` finds the header by the names that it is given.
    """
    tops = {
        separator: list(islice(split(text, separator, strict=False), 2 * HEADER_WITHIN))
        for separator in SEPARATORS
    }
    separator = max(tops, key=lambda each: _usual_width(tops[each])[1])
    top = tops[separator]
    if not _usual_width(top)[1]:
        raise ValueError(
            "No row has two cells with a comma, a semicolon, a tab or a bar between."
        )
    # A title is shorter than the rows. The header may lack a name for row names.
    usual = _usual_width([(n, list(filter(None, cells))) for n, cells in top])[0]
    least = max(2, usual - 1)
    header = likeliest_header(text, lambda row: sum(map(bool, row)) >= least, separator)
    rows = [cells for number, cells in top if number > header.number]
    if not rows:
        raise ValueError(f"There are no data under row {header.number}.")
    if starts_with_row_names(header, rows, []):
        rows = [row[1:] for row in rows]
    columns = zip_longest(header.cells, *rows, fillvalue="")
    return {name: cells for name, *cells in columns if name}


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """Return the commonest length of a row, above 1, and how many rows have it."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return widths.most_common(1)[0] if widths else (0, 0)
