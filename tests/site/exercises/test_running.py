"""Running code in the page."""

import pytest
from playwright.sync_api import expect

from tests.site.exercises.tab import Form

WEIGHTS = "def weights(X, y):\n    print('mine')\n    return np.linalg.pinv(X) @ y"
MARKUP = "<img src=x><b>bold</b>"


@pytest.fixture
def page(working_tab):
    return working_tab


def run(form, code):
    form.write(code)
    form.press("Run")
    output = form.root.locator("[data-run]")
    output.wait_for()
    return output


def test_run_shows_prints_and_the_last_value_and_gives_no_verdict(page):
    form = Form(page, "correlation")
    output = run(form, "print('one')\n−0.8")
    assert output.locator("pre").all_inner_texts() == ["one", "-0.8"]
    assert form.status.get_attribute("data-status") is None


def test_a_table_is_downloaded_once_and_only_when_it_is_asked_for(page):
    form, asked = Form(page, "predict"), []
    replies = [{"status": 404}, {"body": "<!doctype html><p>Welcome"}]

    def answer(route):
        asked.append(route.request.url)
        return route.fulfill(**replies.pop()) if replies else route.continue_()

    page.context.route("**/penguins-*.csv", answer)
    assert "could not be downloaded" in run(form, "load_data('penguins')").inner_text()
    assert form.check() == "unchecked"
    assert '"penguins" did not arrive' in form.status.inner_text()
    for _ in range(2):
        output = run(form, "load_data('penguins')")
        assert output.get_by_role("rowheader").last.inner_text() == "341"
        assert output.locator("tbody td").first.inner_text() == "Adelie"
    assert len(asked) == 3


def test_a_summary_is_a_table_and_what_the_reader_writes_stays_text(page):
    code = f"""import linreg_lib as lr
from linreg_lib.course import datasets, table
say({MARKUP!r} + " **is** [a link](javascript:x) ![picture](x) for $5 to $10")
table({{{MARKUP!r}: [1]}})
data = datasets.make_table({{{MARKUP!r}: [1.0, 2, 4]}})
display(data, lr.ols(data, [1, 2, 3]).summary())
raise ValueError({MARKUP!r})"""
    output = run(Form(page, "predict"), code)
    assert output.locator("img, b, a").count() == 0
    assert output.locator("strong").inner_text() == "is"
    assert output.locator("th", has_text=MARKUP).count() == 3
    assert "![picture](x) for $5 to $10" in output.inner_text()
    assert f"ValueError: {MARKUP}" in output.inner_text()


def test_stop_interrupts_a_loop_and_python_lives_on(page):
    form = Form(page, "predict")
    code = "import js\njs.console.log('looping')\nnp.kept = 7\nwhile True: pass"
    form.write(code)
    with page.expect_console_message(lambda message: message.text == "looping"):
        form.press("Run")
    form.root.get_by_role("button", name="Stop").press("Enter")
    output = form.root.locator('[data-run="stopped"]')
    assert "You stopped the code" in output.inner_text()
    assert (form.code, page.locator(":focus").inner_text()) == (code, "Run")
    assert run(form, "np.kept").inner_text() == "7"


def test_a_follow_up_runs_with_the_answer_that_passed_and_goes_with_it(page):
    form = Form(page, "weights")
    follow_up = page.locator('[data-follows="ols.weights"]')
    expect(follow_up.get_by_role("button", name="Run")).to_be_disabled()
    assert form.check(WEIGHTS) == "passed"
    shown = follow_up.locator("[data-run]").inner_text()
    assert shown.startswith("mine")
    assert "intercept 5.645, slope 2.362" in shown
    form.write("pass")
    expect(follow_up.locator(".run-output")).to_be_empty()
