"""The workbench in a browser. tests/book/test_workbench.py has its statistics."""

import json
import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from booktools.packages import node_modules
from tests.course.test_read_table import EXPECTED, SAME_AS_CLEAN
from tests.site.exercises.tab import download, new_window, open_tab, storage_of
from tests.site.pages import SITE
from tests.site.visit import PHONE, SERIOUS_VIOLATIONS, STILL

PAGE = "chapters/workbench.html"
KEY = "linreg-course:cells:workbench"
FORMAT_1 = json.loads(Path(__file__).with_name("cells_format_1.json").read_bytes())
# Each would do something if it were read as HTML, as Markdown or as Python.
FILE = '<i>"it\'s" \\n.csv'
RESPONSE, PREDICTOR, CATEGORY = '<img src="x"> `y`', 'x"]; 1/0 # \\', "<i>*kind*</i>"
PRIVATE = "zq7private"


class Bench:
    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".listed-cell")
        self.opener = page.locator(".workbench-opener")

    @property
    def sources(self):
        lines = [cell.locator(".cm-line") for cell in self.cells.all()]
        return ["\n".join(each.all_text_contents()) for each in lines]

    def press(self, name, cell=None):
        within = self.page if cell is None else self.cells.nth(cell)
        within.get_by_role("button", name=re.compile(f"^{name}")).first.press("Enter")

    def write(self, cell, code):
        self.cells.nth(cell).get_by_role("textbox").press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def output(self, cell):
        return self.cells.nth(cell).locator(".run-output[data-run]")

    def run_new(self, code):
        self.press("Add a cell")
        self.page.keyboard.insert_text(code)
        self.page.keyboard.press("Shift+Enter")

    def choose(self, name, content):
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.opener.locator("[type=file]").set_input_files(file)

    def outcome(self):
        status = self.page.locator(".cell-list-status").first
        expect(status).not_to_contain_text("Running")
        return status.inner_text()


def bench_with(window, site, items):
    page = open_tab(window, site + "_static/exercises/LICENCES.txt")
    page.evaluate("(items) => Object.assign(localStorage, items) && null", items)
    page.goto(site + PAGE)
    return Bench(page)


@pytest.fixture(scope="module")
def shared(browser, site):
    window = new_window(browser)
    bench = Bench(window.new_page())
    bench.requests, bench.errors = [], []
    window.on("request", lambda request: bench.requests.append(request))
    window.on("weberror", lambda error: bench.errors.append(str(error.error)))
    bench.page.on("dialog", lambda question: question.accept())
    bench.page.goto(site + PAGE)
    assert not [each for each in bench.requests if "worker" in each.url]
    yield bench
    window.close()


@pytest.fixture
def bench(shared):
    """The template, in a tab whose Python the tests share."""
    shared.press("Start again")
    yield shared
    assert shared.errors == []


def test_the_template_runs_on_a_table_of_the_book_and_suits_a_phone(bench):
    page = bench.page
    bench.press("Open this table")
    expect(bench.opener.locator("li").first).to_contain_text("speciesAdelie")
    bench.press("Run all")
    assert bench.outcome() == "All the cells ran."
    expect(bench.output(-1)).to_contain_text("species = Gentoo")
    page.set_viewport_size(PHONE)
    page.add_style_tag(content=STILL)
    page.add_script_tag(path=node_modules() / "axe-core" / "axe.min.js")
    for theme in ("dark", "light"):
        page.evaluate(f"document.documentElement.dataset.theme = {theme!r}")
        assert page.evaluate(SERIOUS_VIOLATIONS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_file_stays_private_and_text_and_its_notebook_agrees(
    bench, site, tmp_path, monkeypatch
):
    x, noise = np.random.default_rng(0).normal(size=(2, 40))
    kinds = [PRIVATE, "<i>b</i>", "c", ""] * 10
    table = pd.DataFrame({RESPONSE: x + noise, PREDICTOR: x, CATEGORY: kinds})
    table.to_csv(tmp_path / FILE, sep=";", decimal=",", index=False)
    bench.choose(FILE, (tmp_path / FILE).read_bytes())
    expect(bench.opener).to_contain_text(f"{FILE} is open")
    bench.press("Replace the first cell")
    expect(bench.opener).to_contain_text("Choose a response first.")
    for name, use in zip(table, ["Response", "Predictor", "Category"], strict=True):
        bench.page.get_by_label(f"Use of {name}").select_option(label=use)
    bench.press("Replace the first cell")
    assert bench.outcome() == "All the cells ran."
    expect(bench.output(2)).to_contain_text("Using 30 of the 40 rows.")
    expect(bench.output(-1)).to_contain_text(f"{CATEGORY} = {PRIVATE}")
    assert bench.page.locator("article :is(img, i, em)").count() == 0
    bench.run_new("print([*fit.coef.tolist(), *fit.stderr_robust.tolist()])")
    in_page = json.loads(bench.output(7).inner_text())

    for request in bench.requests:
        assert request.method == "GET"
        assert request.url.removeprefix("blob:").startswith(site.rsplit("/", 2)[0])
        assert not re.search(
            f"{PRIVATE}|kind|\\?.*csv", f"{request.url}{request.headers}"
        )
    assert PRIVATE not in str(storage_of(bench.page))

    notebook = nbformat.read(download(bench.page, "Download my notebook", tmp_path), 4)
    nbformat.validate(notebook)
    monkeypatch.chdir(tmp_path)
    names = {"display": repr}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
        else:
            assert "<i" not in cell.source
    assert isinstance(names["data"], pd.DataFrame)
    fit = names["fit"]
    assert in_page == pytest.approx([*fit.coef, *fit.stderr_robust], rel=1e-12)

    reloaded = open_tab(bench.page.context, site + PAGE)
    expect(
        reloaded.get_by_text(f"Your cells read {FILE}, which is not")
    ).to_be_visible()
    expect(bench.page.get_by_text("which is not open")).to_be_hidden()
    reloaded.close()


def test_read_table_follows_the_same_rules_in_the_page(bench):
    bench.choose("files.txt", json.dumps(SAME_AS_CLEAN).encode())
    bench.run_new(
        "import io, json\nfrom linreg_lib.course import read_table\n"
        "read = lambda t: read_table(io.BytesIO(t.encode()), ['mrna', 'protein'])\n"
        "tables = map(read, json.load(open('files.txt')).values())\n"
        "print(*{json.dumps({name: list(t[name]) for name in t}) for t in tables})\n"
        "read('mrna,protein\\n1,2\\n3,four')"
    )
    printed = bench.output(7).locator("pre").first.inner_text()
    assert json.loads(printed) == EXPECTED.to_dict("list")
    expect(bench.output(7)).to_contain_text("Row 3 has 'four' for 'protein'")


def test_run_all_waits_for_a_running_cell_and_repeats_after_a_change(bench):
    for _ in range(5):
        bench.press("Remove", 0)
    bench.write(0, "x = 1")
    bench.write(1, "x")
    # In one turn of the page, so that each press finds the one before it still running.
    bench.page.evaluate(
        """async () => {
            const press = (selector) => document.querySelector(selector).click();
            press(".listed-cell .is-primary");
            await Promise.resolve();
            press(".cell-list .is-primary");
        }"""
    )
    assert bench.outcome() == "All the cells ran."
    bench.page.evaluate(
        """async (key) => {
            const runAll = document.querySelector(".cell-list .is-primary");
            runAll.click();
            await new Promise((done) => setTimeout(done));
            localStorage[key] = localStorage[key].replace("x = 1", "x = 2");
            dispatchEvent(new StorageEvent("storage", {key}));
            runAll.click();
        }""",
        KEY,
    )
    assert bench.outcome() == "All the cells ran."
    expect(bench.output(1)).to_have_text("2")


def test_a_restart_is_announced_and_keeps_the_code_and_the_file(bench):
    bench.choose("kept.csv", b"a,b\n1,2\n")
    expect(bench.opener).to_contain_text("kept.csv is open")
    stubborn = "while True:\n  try:\n    while True: pass\n  except BaseException: pass"
    bench.write(0, stubborn)
    bench.press("Run all")
    bench.page.wait_for_timeout(500)
    bench.press("Stop")
    assert bench.outcome() == "Cell 1 did not finish, so no later cell was run."
    expect(bench.page.get_by_role("alert")).to_contain_text("Python was restarted")
    assert bench.sources[0] == stubborn
    bench.run_new("print(open('kept.csv').read())\nopen('other.csv')")
    expect(bench.output(7)).to_contain_text(re.compile("1,2.*Open a CSV file", re.S))
    expect(bench.page.get_by_role("alert")).to_contain_text("have not been run")


def test_a_file_past_the_limit_or_of_another_kind_is_refused(window, site, tmp_path):
    asked = []
    window.route("**/worker.js*", lambda route: asked.append(route.abort()))
    bench = Bench(open_tab(window, site + PAGE))
    for name, size, reply in [
        ("over.csv", 50_000_001, "over.csv was not opened. It is larger than 50 MB"),
        ("numpy.py", 1, "numpy.py was not opened. Its name must end in"),
        ("limit.CSV", 50_000_000, "Python could not be loaded"),
    ]:
        assert not asked
        with (tmp_path / name).open("wb") as file:
            file.truncate(size)
        bench.opener.locator("[type=file]").set_input_files(tmp_path / name)
        expect(bench.opener).to_contain_text(reply)


@pytest.mark.usefixtures("no_python")
def test_cells_of_format_1_open_and_two_tabs_keep_each_others_changes(window, site):
    one = bench_with(window, site, FORMAT_1)
    first, second = "x = 20  # café", "y = x + 1\n2 * y"
    assert one.sources == [first, second]
    assert storage_of(one.page) == FORMAT_1
    # A tab that was asleep has heard nothing of the other's changes.
    window.add_init_script(
        "addEventListener('storage', e => e.stopImmediatePropagation())"
    )
    other = Bench(open_tab(window, site + PAGE))
    one.press("Add below", 0)
    one.page.keyboard.insert_text("new")
    one.press("Move up", 1)
    expect(one.cells.first.get_by_role("button", name="Move up")).to_be_focused()
    one.press("Remove", 1)
    assert one.sources == ["new", second]
    one.page.keyboard.press("Enter")
    assert one.sources == ["new", first, second]
    other.page.wait_for_function(f"localStorage[{KEY!r}].match(/new.*café/)")
    other.write(1, "changed")
    expect(one.cells.last).to_contain_text("changed")
    assert one.sources == other.sources == ["new", first, "changed"]


@pytest.mark.usefixtures("no_python")
@pytest.mark.parametrize(
    "record",
    [FORMAT_1[KEY].replace('"format":1', '"format":2'), '{"format":1,"cells":[{}]}'],
    ids=["later", "damaged"],
)
def test_a_record_that_cannot_be_read_is_left_as_it_is(window, site, record):
    bench = bench_with(window, site, {KEY: record})
    bench.write(0, "typed")
    expect(bench.cells.first).to_contain_text("what you type here is not saved")
    assert bench.sources[0] == "typed"
    assert storage_of(bench.page) == {KEY: record}


def test_from_disk_the_page_is_a_template_and_says_so(window):
    page = open_tab(window, (SITE / PAGE).resolve().as_uri())
    expect(page.locator(".workbench-opener")).to_contain_text("opened from disk")
    expect(page.locator(".workbench-cells pre").first).to_contain_text("load_data")
