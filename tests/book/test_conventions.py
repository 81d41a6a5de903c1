"""What every chapter owes its reader: questions, a bridge and a glossary."""

import re

import pytest

from booktools.contents import Page, linked_chapters, prerequisites
from booktools.listings import listing_of
from booktools.notebooks import (
    CHAPTERS,
    chapter_key,
    chapter_notebooks,
    chapter_number,
    read,
)
from linreg_lib.course.checks import questions_of
from tests.book.text import text_of

every_chapter = pytest.mark.parametrize("path", chapter_notebooks(), ids=chapter_key)


@every_chapter
def test_it_asks_each_of_its_quick_questions(path):
    key = chapter_key(path)
    asked = re.findall(rf'ask\("{key}\.(\w+)"\)', text_of(path))
    assert sorted(asked) == sorted(questions_of(key))


@every_chapter
def test_it_gets_its_result_from_another_library(path):
    bridges = text_of(path).split("## In other libraries")[1:]
    bridge = "".join(each.partition("## Recap")[0] for each in bridges)
    assert re.search(r"import statsmodels|from (statsmodels|sklearn)", bridge)


@every_chapter
def test_each_of_its_glossary_entries_links_to_a_passage(path):
    glossary = (CHAPTERS / "terms" / f"{path.stem}.md").read_text("utf-8")
    entries = glossary.strip().split("\n\n")
    assert [entry for entry in entries if "(#sec-" not in entry] == []


@pytest.mark.parametrize("path", chapter_notebooks()[1:], ids=chapter_key)
def test_it_says_which_earlier_chapters_it_needs(path):
    number = int(path.name[:2])
    assert 0 < max(prerequisites(Page(f"chapters/{path.stem}", "chapter"))) < number


# Chapter 20 sets descent beside the direct solvers.
@pytest.mark.parametrize("path", chapter_notebooks()[1:], ids=chapter_key)
def test_an_applied_reader_can_leave_out_the_numerical_chapters(path):
    needed = set(prerequisites(Page(f"chapters/{path.stem}", "chapter")))
    assert chapter_key(path) in {"online", "descent"} or not needed & {3, 7}


@every_chapter
def test_its_listing_leads_to_it_and_cites_its_own_equations(path):
    listing = listing_of(Page(f"chapters/{path.stem}", "chapter"))
    assert linked_chapters(listing.lead_in) == {chapter_number(path)}
    for formula in listing.formulas:
        assert f"$$ ({formula['label']})" in text_of(path)


@every_chapter
def test_its_labels_start_with_its_key(path):
    labels = re.findall(r'(?:\$\$ \(eq|^\(sec|name="fig)-([\w-]+)', text_of(path), re.M)
    key = chapter_key(path).replace("_", "-")
    assert [label for label in labels if not label.startswith(f"{key}-")] == []


@every_chapter
def test_open_code_does_not_assert(path):
    for cell in read(path).cells:
        if cell.cell_type == "code" and not cell.metadata.get("tags"):
            assert not re.search(r"^\s*assert ", cell.source, re.MULTILINE)
