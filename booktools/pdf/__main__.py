"""Print the built site to ``_build/book.pdf``, and add that file to the site."""

import sys

from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from booktools.chromium import NOT_FOUND, UNHINTED, find_chromium
from booktools.contents import pages
from booktools.notebooks import ROOT
from booktools.pdf.manuscript import manuscript
from booktools.pdf.printing import print_book
from booktools.pdf.publishing import add_to_site

BUILD = ROOT / "_build"


def main() -> None:
    chromium = find_chromium() or sys.exit(NOT_FOUND)
    site, source, target = BUILD / "html", BUILD / "book.html", BUILD / "book.pdf"
    source.write_text(manuscript(site, pages()), "utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[UNHINTED])
        target.write_bytes(print_book(browser.new_page(), source))
    add_to_site(target, site)
    print(f"{target.relative_to(ROOT)}: {len(PdfReader(target).pages)} pages")


if __name__ == "__main__":
    main()
