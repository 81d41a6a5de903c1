"""A chapter's prose and code, as one text to search."""

from functools import cache

from booktools.notebooks import read


@cache
def text_of(path):
    return "\n\n".join(cell.source for cell in read(path).cells)
