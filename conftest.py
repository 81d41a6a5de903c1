"""How the run treats notebooks, shares out its tests and reports skips."""

import gc
import os
import re
from collections import Counter
from functools import partial

import nbval.kernel
import pytest

from booktools.forked_kernels import kernel_manager
from linreg_lib.course.figures import MEDIUM

pytest_plugins = ["tests.site.browser", "tests.site.live.fixtures"]

# Tests that belong to no chapter, or need the whole site.
NO_CHAPTER = re.compile(
    r"^tests/(test_|pickles|precise|course/(test_|classroom|plots))|links\.py"
)


def pytest_addoption(parser):
    parser.addoption("--chapter", metavar="KEY", help="test this chapter alone")


def pytest_configure(config):
    # By default Python searches for garbage after every 700 new objects.
    gc.set_threshold(50_000)
    # xdist would start with the groups that have the most tests, however quick.
    config.option.loadscopereorder = False
    # nbval has no settings for its kernels. It compares no picture, and the build has
    # drawn them all.
    nbval.kernel.KernelManager = partial(kernel_manager, {MEDIUM: "text"})


def pytest_ignore_collect(collection_path, config):
    if not (key := config.getoption("chapter")) or collection_path.is_dir():
        return None
    path = collection_path.relative_to(config.rootpath).as_posix()
    if owner := re.search(r"topics/(\w+)/|\d\d_(\w+)\.ipynb", path):
        return key not in owner.groups() or None
    return bool(NO_CHAPTER.search(path)) or None


def pytest_collectstart(collector):
    # This output is a live figure's source code and holds no result. The figure's
    # data are in its HTML output, which is compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("application/javascript",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if key := config.getoption("chapter"):
        # By its folder, the name of its notebook or page, or a test's parameter.
        belongs = re.compile(rf"topics/{key}/|\d\d_{key}\.|[\[-]{key}[\].-]")
        items[:] = [item for item in items if belongs.search(item.nodeid)]
    # Long groups first. The many short ones then keep every worker busy to the end.
    items.sort(key=lambda item: group_of(item)[0])
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)[1]))


def pytest_collection_finish():
    # What has been imported and collected lives to the end.
    gc.freeze()


def group_of(item):
    """Return a test's turn, and a name for the tests that must share its worker."""
    fixtures = getattr(item, "fixturenames", ())
    name = f"{item.path.parent.name}-{item.path.stem}"
    if "load_figure" in fixtures:
        return 0, "live-figures"
    for python in ("page_python", "working_tab"):
        if python in fixtures:
            return 0, python
    if name == "site-test_pages" and "visit" in fixtures:
        return 2, item.callspec.params["visit"]
    return (0, "notebooks") if item.path.suffix == ".ipynb" else (1, name)


def pytest_terminal_summary(terminalreporter):
    # pytest's own -rs would repeat one reason for every browser test.
    skipped = terminalreporter.stats.get("skipped", [])
    for reason, count in Counter(report.longrepr[2] for report in skipped).items():
        terminalreporter.line(f"{reason} ({count} tests)", yellow=True)


def pytest_xdist_auto_num_workers():
    # Workers often wait for a kernel or a browser, so one more fills the cores.
    return os.cpu_count() + 1
