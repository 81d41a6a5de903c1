"""Every page in a real browser: what it loads, how it renders and who can read it."""

import gzip
import io
import re
from functools import cache
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from booktools.contents import pages, studies_of
from linreg_lib.course.figures.phone import SMALLEST_POINTS, WIDTH_INCHES
from tests.site.contrast import contrast
from tests.site.live import harness, measuring
from tests.site.pages import PAGES, SITE
from tests.site.visit import DESKTOP, NEXT_FRAME, PHONE, Visit

# The studies' pages have one source, so the first stands for the rest.
ALIKE = [f"{page.name}.html" for page in studies_of(pages())[1:]]


@pytest.fixture(scope="module")
def tab(browser, site):
    visit = Visit(browser, site)
    yield visit
    visit.page.close()


@pytest.fixture(scope="module", params=[each for each in PAGES if each not in ALIKE])
def visit(request, tab):
    tab.go_to(request.param)
    return tab


@cache
def gzipped_size(path):
    return len(gzip.compress(path.read_bytes()))


def test_no_request_leaves_the_site(visit, site):
    assert visit.requests
    assert [url for url in visit.requests if not url.startswith(site)] == []


def test_no_script_fails_and_no_file_is_missing(visit):
    assert visit.errors == []


def test_page_weighs_at_most_2_mb(visit):
    paths = {SITE.parent / urlsplit(url).path.lstrip("/") for url in visit.requests}
    assert sum(map(gzipped_size, paths)) <= 2_000_000


def test_every_formula_renders(visit):
    assert visit.broken_formulas == []
    prose = visit.page.evaluate(
        """() => {
            const article = document.querySelector("article").cloneNode(true);
            const skipped = "pre, code, script, style, mjx-container";
            article.querySelectorAll(skipped).forEach((node) => node.remove());
            return article.textContent;
        }"""
    )
    raw_markup = r"\$|\\[a-z]{3}|\{(?:eq|numref)\}|\*\*|:::|BEGIN SOLUTION"
    assert [line for line in prose.splitlines() if re.search(raw_markup, line)] == []


def test_every_image_has_real_alt_text(visit):
    alts = visit.page.locator("article img").evaluate_all("all => all.map(i => i.alt)")
    assert [alt for alt in alts if len(alt.split()) < 10] == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_serious_accessibility_violation(visit, theme):
    visit.page.set_viewport_size(DESKTOP if theme == "light" else PHONE)
    visit.page.evaluate("t => { document.documentElement.dataset.theme = t; }", theme)
    assert visit.serious_violations() == []


def test_on_a_phone_only_formulas_tables_and_code_scroll_sideways(visit):
    visit.page.set_viewport_size(PHONE)
    too_wide = visit.page.evaluate(
        """async () => {
            await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
            const allowed = "pre, mjx-container, .pst-scrollable-table-container, "
                + ".output:has(table.dataframe)";
            const scrolls = (node) => node.scrollWidth > node.clientWidth + 1;
            const clips = (node) => getComputedStyle(node).overflowX !== "visible";
            const boxes = [...document.querySelectorAll("main :not(svg *, mjx-math *)")]
                .filter((node) => !node.closest(`${allowed}, .visually-hidden`))
                .filter(clips);
            return [document.documentElement, ...boxes]
                .filter(scrolls)
                .map((node) => node.outerHTML.slice(0, 200));
        }"""
    )
    assert too_wide == []


def test_whatever_scrolls_sideways_on_a_phone_shows_that_it_does(visit):
    visit.page.set_viewport_size(PHONE)
    visit.page.evaluate(NEXT_FRAME)
    unmarked = visit.page.locator("article :not(svg *, pre *)").evaluate_all(
        """(nodes) => nodes
            .filter((node) => node.checkVisibility())
            .filter((node) => node.scrollWidth > node.clientWidth + 1)
            .filter((node) => /auto|scroll/.test(getComputedStyle(node).overflowX))
            .filter((node) => !getComputedStyle(node, "::after").content.includes("›"))
            .map((node) => node.outerHTML.slice(0, 200))"""
    )
    assert unmarked == []


def test_the_lettering_of_figures_reaches_11_px_on_a_phone(visit):
    visit.page.set_viewport_size(PHONE)
    images = visit.page.locator("article figure img:visible").evaluate_all(
        """(images) => images.map((image) => {
            const source = image.parentElement.querySelector("source");
            return [matchMedia(source.media).matches, image.clientWidth];
        })"""
    )
    for is_drawn_for_phones, pixels in images:
        assert is_drawn_for_phones
        assert SMALLEST_POINTS / 72 * pixels / WIDTH_INCHES >= 11


def test_a_printed_table_keeps_its_names_in_view_on_a_phone(visit):
    visit.page.set_viewport_size(PHONE)
    visit.page.evaluate(NEXT_FRAME)
    heading = re.compile(r"coef\s+std ?err")
    for table in visit.page.locator(".cell_output pre", has_text=heading).all():
        shifts = table.evaluate(
            """(table) => {
                table.scrollLeft = table.scrollWidth;
                const left = (node) => node.getBoundingClientRect().left;
                const names = [...table.querySelectorAll(".row-name")];
                return names.map((name) => left(name) - left(table));
            }"""
        )
        assert len(shifts) >= 3
        assert shifts == pytest.approx([0] * len(shifts), abs=2)


@pytest.mark.parametrize(
    "size", [harness.PHONE, harness.LAPTOP], ids=["phone", "laptop"]
)
def test_each_control_of_a_live_figure_is_in_view_with_a_legible_plot(visit, size):
    for figure in visit.page.locator("[data-explorer]").all():
        visit.page.set_viewport_size(size)
        visit.page.evaluate(NEXT_FRAME)
        visit.page.evaluate(NEXT_FRAME)  # The figure draws a frame after it is resized.
        assert figure.evaluate(measuring.OUT_OF_VIEW) == []
        assert figure.evaluate(measuring.SMALLEST_LETTERING) >= 11
        assert figure.evaluate(measuring.OVERFLOWING) == []


def test_the_still_picture_and_its_sentence_take_over_in_print(visit):
    for figure in visit.page.locator(
        ".cell:not(.tag_screen-only) [data-explorer]"
    ).all():
        on_screen = figure.evaluate(measuring.VISIBLE)
        visit.page.emulate_media(media="print")
        in_print = figure.evaluate(measuring.VISIBLE)
        visit.page.emulate_media(media="screen")
        assert on_screen == [True, False, False]
        assert in_print == [False, True, True]


# Only a figure's script can hide its still picture, so one chapter stands for all.
def test_the_still_picture_and_its_sentence_show_without_scripts(browser, site):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(site + PAGES[1])
        shown = page.locator("[data-explorer]").evaluate(measuring.VISIBLE)
    assert shown == [False, True, True]


def test_a_pale_band_can_be_seen_in_the_dark(browser, site):
    with browser.new_page(color_scheme="dark") as page:
        page.goto(site + "chapters/12_blr.html")
        shot = page.locator("#fig-blr-predictions img").screenshot()
    pixels = Image.open(io.BytesIO(shot)).convert("RGB")
    (_, paper), *bands = sorted(pixels.getcolors(2**24), reverse=True)[:3]
    outer, inner = sorted(contrast(colour, paper) for _, colour in bands)
    assert outer >= 1.8
    assert inner / outer >= 1.8


def test_the_side_bar_shows_the_current_page_wherever_it_was_left(browser, site):
    with browser.new_page(viewport=DESKTOP) as page:
        page.add_init_script('sessionStorage.setItem("sidebar-scroll-top", 0)')
        page.goto(site + PAGES[-1])
        current = page.locator(".bd-sidenav a.current")
        expect(current).to_be_in_viewport()
        page.set_viewport_size(PHONE)
        page.locator(".primary-toggle:visible").click()
        expect(current).to_be_in_viewport()


def test_a_letter_of_the_glossary_leads_to_its_first_term(browser, site):
    with browser.new_page(viewport=PHONE, reduced_motion="reduce") as page:
        page.goto(site + "chapters/glossary.html")
        terms = page.locator("dl.glossary > dt")
        initials = [text[0].upper() for text in terms.all_text_contents()]
        letters = page.locator(".letters")
        assert letters.text_content() == "".join(sorted(set(initials)))
        letters.get_by_text("R").click()
        first = terms.nth(initials.index("R"))
        expect(first).to_be_in_viewport()
        bar = letters.bounding_box()
        assert 0 < bar["y"] <= first.bounding_box()["y"] - bar["height"]


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_figure_is_no_white_slab_in_the_dark(browser, site, screen):
    page = browser.new_page(viewport=screen, color_scheme="dark")
    page.goto(site + PAGES[1])
    shot = page.locator("article figure img:visible").first.screenshot()
    page.close()
    grey = np.asarray(Image.open(io.BytesIO(shot)).convert("L"))
    assert np.median(grey) < 40  # the background
    assert grey.max() > 200  # the lettering


def test_axe_still_sees_each_pale_text_after_the_page_is_thinned(browser, site):
    visit = Visit(browser, site)
    visit.go_to("chapters/exercises/01_ols.html")
    faults = {
        ".highlight pre .n": "color: #eee",
        "article section > p:not(:has(*))": "color: #eee",
        "article section > p:not([style], :has(*))": "background: #333",
        "article summary": "opacity: 0.2",
    }
    for selector, style in faults.items():
        visit.page.locator(f"{selector}:visible").last.evaluate(
            "(node, style) => { node.style.cssText = `${style} !important`; }", style
        )
    found = [rule for rule, _, _ in visit.serious_violations()]
    assert found == ["color-contrast"] * len(faults)
    visit.page.close()


def test_the_menu_opens_on_a_phone(browser, site):
    page = browser.new_page(viewport=PHONE)
    page.goto(site + "chapters/01_ols.html")
    page.locator(".primary-toggle:visible").click()
    page.locator('dialog a[href="02_projection.html"]').click()
    page.wait_for_url(site + "chapters/02_projection.html")
    assert "2." in page.locator("article h1").inner_text()
    page.close()


def test_the_front_page_has_a_live_figure(browser, site):
    page = browser.new_page()
    page.goto(site + PAGES[0])
    assert page.locator("[data-explorer] input[type=range]").first.is_visible()
    page.close()
