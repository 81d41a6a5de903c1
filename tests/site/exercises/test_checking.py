"""Checking code in the page."""

import string

import pytest
from playwright.sync_api import expect

from tests.site.exercises.tab import (
    EXERCISES,
    GENE_LINE,
    PREDICT,
    SLOPE,
    Form,
    download,
    open_tab,
    passed_by_grader,
)


@pytest.fixture
def page(working_tab):
    return working_tab


def test_an_answer_can_be_given_by_keyboard_alone(page):
    form = Form(page, "predict")
    form.editor.focus()
    page.keyboard.type("return w[0] + w[1] * x")
    page.keyboard.press("Shift+Enter")
    assert form.verdict() == "passed"
    assert form.code.endswith('"""\n    return w[0] + w[1] * x')
    page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == "Check"


def test_no_shortcut_of_the_site_takes_a_key_from_the_editor(page):
    form = Form(page, "weights")
    form.write("# ")
    keys = [key for key in string.printable[:94] if key not in "([{'\""]
    page.keyboard.type("".join(keys))
    assert form.code == "# " + "".join(keys)


def test_tab_indents_and_escape_releases_it(page):
    form = Form(page, "weights")
    form.write("if True:\n")
    page.keyboard.press("Tab")
    assert form.code == "if True:\n    "
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == "Check"


def test_editing_withdraws_a_pass(page):
    form = Form(page, "predict")
    assert form.check(PREDICT) == "passed"
    page.locator('.panel-chips [aria-label="1.1, passed"]').wait_for()
    form.write("pass")
    assert form.status.get_attribute("data-status") is None
    page.locator('.panel-chips [aria-label="1.1, not passed yet"]').wait_for()


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("-0.8", "passed"),
        (" -0.8 \n", "passed"),
        ("correlation = -0.8", "passed"),
        ("product = 1.6 * 0.4\n-np.sqrt(product)  # the correlation", "passed"),
        ("correlation = ...\n-0.8", "passed"),
        ("correlation = -0.8\ncorrelation ** 2", "passed"),
        ("−0.8", "passed"),
        ("0.8", "not yet right"),
        ("print(-0.8)", "not attempted"),
    ],
)
def test_a_value_can_be_typed_or_computed(page, code, status):
    assert Form(page, "correlation").check(code) == status


def test_a_later_exercise_uses_an_earlier_answer_as_it_now_stands(page):
    slope, gene_line = Form(page, "slope"), Form(page, "gene_line")
    slope.write(SLOPE)
    assert gene_line.check(GENE_LINE) == "passed"
    slope.write(SLOPE.replace("[0]", "[1]"))
    assert gene_line.check() == "not yet right"
    assert "uses your answer to exercise" in gene_line.status.inner_text()


def test_a_pass_goes_with_the_answers_that_it_used_as_the_graders_does(page, tmp_path):
    page.evaluate("localStorage.clear()")
    slope, gene_line = Form(page, "slope"), Form(page, "gene_line")
    assert Form(page, "predict").check(PREDICT) == "passed"
    assert Form(page, "correlation").check("-0.8") == "passed"
    assert slope.check(SLOPE.replace("[0]", "[0] * predict(1, [0, 1])")) == "passed"
    assert gene_line.check(GENE_LINE) == "passed"
    front = open_tab(page.context, page.url.replace(EXERCISES, "index.html"))
    expect(front.locator(".course-progress summary")).to_contain_text(": 4 of")

    Form(front, "predict").reset()
    expect(front.locator(".course-progress summary")).to_contain_text(": 1 of")
    front.close()
    expect(page.locator(".panel-tally")).to_contain_text("1 of 10")
    assert gene_line.verdict() == "unchecked"
    assert "exercise 1.1, which has changed" in gene_line.status.inner_text()
    notebook = download(page, "Download my notebook", tmp_path)
    assert passed_by_grader(notebook) == {"ols.correlation"}

    Form(page, "predict").write(PREDICT)
    assert (slope.verdict(), gene_line.verdict()) == ("passed", "passed")


def test_what_the_learner_writes_stays_text(page):
    markup = "<img src=x><b>bold</b>"
    form = Form(page, "predict")
    status = form.check(f"print({markup!r})\nraise ValueError({markup!r})")
    assert status == "raised an error"
    assert markup in form.status.inner_text()
    assert markup in form.root.locator(".printed").inner_text()
    assert form.root.locator(":is(.verdict, .printed) :is(img, b)").count() == 0


def test_importing_scipy_points_to_the_workbook(page):
    form = Form(page, "predict")
    assert form.check("from scipy import stats") == "raised an error"
    link = form.status.get_by_role("link", name="workbook")
    assert link.get_attribute("href") == page.url.replace(EXERCISES, "workbook.zip")
