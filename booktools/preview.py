"""Build a few pages of the book, in ``_build/preview/html``, in a few seconds.

Usage: ``python -m booktools.preview PAGE ...``. A page is a chapter's key, which stands
for the chapter and its exercises, ``studies`` for all of those, or a name such as
``index`` or ``chapters/glossary``.
"""

import argparse

from booktools.build import build
from booktools.contents import pages, studies_of
from booktools.notebooks import ROOT, chapter_key, chapter_notebooks, exercise_notebooks
from booktools.studies.listing import INDEX

FOLDER = ROOT / "_build" / "preview"


def documents(page: str) -> list[str]:
    """Return the names by which Sphinx knows the page, or a chapter's two pages."""
    if page == "studies":
        return [INDEX, *(each.name for each in studies_of(pages()))]
    # Sphinx writes the page above each one too, and a chapter cannot be left empty.
    if (exercises := ROOT / f"{page}.ipynb") in exercise_notebooks():
        page = chapter_key(exercises)
    numbered = chapter_notebooks() + exercise_notebooks()
    paths = [path for path in numbered if chapter_key(path) == page]
    paths = paths or [*ROOT.glob(f"{page}.md"), *ROOT.glob(f"{page}.ipynb")]
    return [path.relative_to(ROOT).with_suffix("").as_posix() for path in paths]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m booktools.preview")
    parser.add_argument("pages", nargs="+", metavar="PAGE")
    chosen: list[str] = []
    for page in parser.parse_args().pages:
        chosen += documents(page) or parser.error(f"there is no chapter or page {page}")
    files = [str(path) for name in chosen for path in ROOT.glob(f"{name}.*")]
    if failure := build(FOLDER, files, preview_pages=chosen):
        raise SystemExit(failure)


if __name__ == "__main__":
    main()
