"""Each lesson has a question, a time and a recap, and its advice has been tried."""

import ast
import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools.notebooks import ROOT, chapter_key, chapter_notebooks
from booktools.reading import lesson_minutes
from tests.book.text import text_of

every_chapter = pytest.mark.parametrize("path", chapter_notebooks(), ids=chapter_key)

# What the estimate allows a minute for.
WORDS = "word " * 140
ADVICE = re.compile(r"^\*\*What to do\.\*\*\n\n((?:(?:- | ).*\n?)+)", re.MULTILINE)


def minutes(*texts, glossary=""):
    cells = [new_markdown_cell(t) if isinstance(t, str) else t for t in texts]
    return lesson_minutes(new_notebook(cells=cells), glossary)


def test_reading_time_counts_the_main_path_alone():
    assert minutes(
        f"{WORDS}\n\n$$ x $$",
        new_code_cell("x = 1\n" * 10),
        new_code_cell("x = 1\n" * 10, metadata={"tags": ["hide-input"]}),
        f":::{{admonition}} Proof\n:class: dropdown\n{WORDS}\n:::",
        f"## Optional: more\n{WORDS}\n### Within it\n{WORDS}",
        f"## {WORDS}",
    ) == pytest.approx([1 + 0.5 + 1 + 1])


def test_a_formula_in_a_sentence_costs_more_than_a_symbol():
    assert minutes("$x$ " * 140) == pytest.approx([1])
    assert minutes("$x = 1$ " * 140) == pytest.approx([1 + 14])


def test_a_new_idea_costs_time_in_the_lesson_that_teaches_it():
    glossary = "b\n  In [2](#sec-b), not [1](#sec-a).\n\nc\n  In [a fold](#sec-c)."
    lesson = "word " * 138
    assert minutes(
        WORDS,
        f"(sec-a)=\n## Lesson 1: {lesson}\n(sec-c)=\n### Optional: more",
        f"(sec-b)=\n## Lesson 2: {lesson}",
        glossary=glossary,
    ) == pytest.approx([2, 1.75])


def lessons_of(path):
    opening, *lessons = re.split(r"(?m)^(?=## Lesson )", text_of(path))
    return lessons or [opening]


def advice_of(path):
    lists = ADVICE.findall(text_of(path))
    points = [point for each in lists for point in re.split(r"(?m)^- ", each)[1:]]
    return [" ".join(point.split()) for point in points]


@every_chapter
def test_each_lesson_opens_with_a_question_and_ends_with_what_to_do(path):
    lessons = lessons_of(path)
    assert len(lessons) <= 3
    for number, lesson in enumerate(lessons, start=1):
        recap = "## Recap\n"
        if len(lessons) > 1:
            assert lesson.startswith(f"## Lesson {number}: ")
            recap = f"### Recap of lesson {number}\n"
        assert re.search(r"\?\*\*", lesson.split("\n#")[0])
        assert 1 <= len(re.findall(r'\bask\("', lesson)) <= 3
        assert ADVICE.search(lesson.partition(recap)[2])


@every_chapter
def test_each_piece_of_advice_is_quoted_by_a_test_that_tries_it(path):
    """A test's docstring opens with the advice's words, so rewording is noticed."""
    source = ROOT / "tests/course/topics" / chapter_key(path) / "test_advice.py"
    quotes = [
        " ".join((ast.get_docstring(node) or node.name).split("\n\n")[0].split())
        for node in ast.parse(source.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    ]
    advice = advice_of(path)
    assert [q for q in quotes if not any(q in point for point in advice)] == []
    assert [point for point in advice if not any(q in point for q in quotes)] == []


@every_chapter
def test_the_published_example_is_folded_before_the_last_recap(path):
    assert "Optional:" not in text_of(path).rpartition("# Recap")[2]
