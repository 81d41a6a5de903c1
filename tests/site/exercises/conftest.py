import pytest

from tests.site.exercises.tab import EXERCISES, new_window, open_tab
from tests.site.pages import SITE
from tests.site.serving import Untyped, serve_site

START = """(files) => {
    const address = (name) => new URL(name, location).href;
    window.worker = new Worker("worker.js", {type: "module"});
    const [python, course] = files.map(address);
    worker.postMessage({runtime: {python, course}});
}"""
# The time allowed is long, because the benchmark measures speed and a test does not.
PERFORM = """([task, input]) => new Promise((resolve, reject) => {
    worker.onmessage = ({data}) => {
        if (data.result) resolve(data.result);
        if (data.failure) reject(new Error(data.failure));
    };
    worker.postMessage({task, input, seconds: 120});
})"""


@pytest.fixture(scope="session")
def page_python(browser, site):
    """One Python for all chapters, since starting it takes longer than their tasks."""
    folder = SITE / "_static" / "exercises"
    (python,), (course,) = folder.glob("python-*"), folder.glob("course-*")
    page = browser.new_page()
    page.goto(f"{site}_static/exercises/LICENCES.txt")
    page.evaluate(START, [f"{python.name}/", course.name])
    yield lambda task, **given: page.evaluate(PERFORM, [task, given])
    page.close()


@pytest.fixture(scope="session")
def working_tab(browser):
    """The first exercises, in one tab and so with one Python.

    Its host sends every script, and all of Python, as application/octet-stream.
    """
    with serve_site(Untyped) as site, new_window(browser) as window:
        yield open_tab(window, site + EXERCISES)


@pytest.fixture
def window(browser):
    """A window with empty storage. A script error in it fails the test."""
    window, errors = new_window(browser), []
    window.on("weberror", lambda error: errors.append(str(error.error)))
    yield window
    window.close()
    assert errors == []


@pytest.fixture
def no_python(window):
    """Typing starts Python, which most tests do not need."""
    window.route("**/worker.js*", lambda route: route.abort())
