"""Split a CSV file into rows, and find its separator and its header."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

# The comma is last, so that in a file of one column it can be a decimal mark.
SEPARATORS = ";\t|,"
HEADER_WITHIN = 1000

#: A row's number, as a spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Header:
    separator: str
    number: int
    cells: list[str]


def decoded(content: bytes) -> str:
    # UTF-16 with no byte-order mark would pass for UTF-8, but for its zero bytes.
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return content.decode("utf-8-sig")
    raise ValueError(
        "The file is not UTF-8 text, or holds zero bytes. In a spreadsheet, save it as "
        "'CSV UTF-8'."
    )


def split(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    # Not pandas' reader, which pads a short row and renames a repeated column.
    lines, number = io.StringIO(text, newline=""), 0
    reader = csv.reader(
        lines, delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        for number, row in enumerate(reader, start=1):
            if any(cells := list(map(str.strip, row))):
                yield number, cells
    except csv.Error as error:
        raise ValueError(
            f"Row {number + 1} cannot be split into cells ({error}). Look for a stray "
            "quotation mark."
        ) from error


def likeliest_header(
    text: str, score: Callable[[list[str]], int], separators: str = SEPARATORS
) -> Header:
    """Return the first row of the highest score, under the separator that suits it."""
    candidates = []
    for separator in separators:
        top = islice(split(text, separator, strict=False), HEADER_WITHIN)
        if best := max(top, key=lambda row: _rank(row[1], score), default=None):
            candidates.append(Header(separator, *best))
    if not candidates:
        raise ValueError("The file is empty.")
    return max(candidates, key=lambda it: (score(it.cells), len(it.cells), -it.number))


def _rank(cells: list[str], score: Callable[[list[str]], int]) -> tuple[int, bool]:
    # Where no row scores, a title has one cell and a header has several.
    points = score(cells)
    return points, not points and sum(map(bool, cells)) > 1
