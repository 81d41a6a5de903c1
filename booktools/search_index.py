"""What the site's search knows: the passages of each section, read from its page."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer

from booktools.contents import Page
from booktools.kept_results import kept

# Every fold but an optional section holds an answer, a hint or drawing code.
_UNSEARCHED = (
    "details:not(.optional), summary, [hidden], script, style, .headerlink, "
    ".quick-question, .screen-only, .paper-only, .still-sentence, .reading-time, "
    ".toctree-wrapper, .sd-card, .admonition-title"
)
_ENTRIES = "section, dl.glossary > dd, dl.py > dd"
_PASSAGES = "tbody tr, p:not(tr p), .cell_input pre"
_GIVES_NAMES = re.compile(
    r"\b(also|called|known as|abbreviat|shortened|American|spel[lt]|names?\b)", re.I
)
# The reader who searches most likely wants the teaching, and then the reference.
_WEIGHTS = {
    "chapter": 1.0,
    "reference": 0.6,
    "study": 0.4,
    "exercises": 0.4,
    "front": 0.4,
}
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_NUMBERED = {"chapter": "chapter", "exercises": "exercise"}


@dataclass
class Entry:
    """A section, a glossary entry, a function, a figure or an equation.

    Each passage is its anchor and its text. ``terms`` are the names of what the
    glossary says is taught here, and ``synonyms`` its sentences that give others.
    ``number`` is such as "exercise 5.3". An entry of weight 0, which is a figure or an
    equation, is found by its number alone. ``labels`` are the addresses that lead
    here, and ``meaning`` and ``links`` are a glossary entry's.
    """

    page: str
    anchor: str
    title: str
    place: str
    weight: float
    number: str = ""
    passages: list[tuple[str, str]] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    meaning: str = ""
    links: list[str] = field(default_factory=list)


def search_index(site: Path, pages: list[Page]) -> list[dict[str, Any]]:
    entries = []
    for page in pages:
        path, name = site / f"{page.name}.html", f"search/{page.kind}/{page.name}"
        entries += kept(site, name, [path], partial(_entries_of, path, page))
    sections = {label: entry for entry in entries for label in entry.pop("labels")}
    # A glossary entry gives its names to the section that it says teaches the term.
    for entry in entries:
        meaning, links = entry.pop("meaning"), entry.pop("links")
        if taught := next(filter(None, map(sections.get, links)), None):
            # The excerpt for a name that the section itself does not use.
            taught["passages"].append(["", meaning])
            taught["terms"] += entry["terms"]
            taught["synonyms"] += entry["synonyms"]
    return entries


def _entries_of(path: Path, page: Page) -> list[dict[str, Any]]:
    article = _article(path)
    here = {id(node): _entry(node, page, article) for node in article.select(_ENTRIES)}
    entries = [*here.values(), *_figures_and_equations(page, article)]
    for node in article.select(_PASSAGES):
        passage = node.get("id", ""), _text(node)
        here[id(node.css.closest(_ENTRIES))].passages.append(passage)
    for node in article.select("[id^=sec-]"):
        address = f"{page.name}.html#{node['id']}"
        here[id(node.css.closest(_ENTRIES))].labels.append(address)
    for definition in article.select("dl.glossary > dd"):
        _read_definition(definition, here[id(definition)])
    return list(map(asdict, entries))


def _article(path: Path) -> Any:
    text = path.read_text("utf-8")
    article = BeautifulSoup(text, "html.parser", parse_only=SoupStrainer("article"))
    for node in article.select(_UNSEARCHED):
        node.extract()
    return article


def _entry(node: Any, page: Page, article: Any) -> Entry:
    if node.name == "section":
        anchor, title = node["id"], _text(node.find(re.compile(r"^h\d$")))
    else:
        term = node.find_previous_sibling("dt")
        anchor, title = term.get("id", ""), _text(term.select_one(".sig-name") or term)
    # A recap names every idea of its chapter, and teaches none.
    weight = _WEIGHTS[page.kind] * (0.5 if title.startswith("Recap") else 1)
    entry = Entry(f"{page.name}.html", anchor, title, _text(article.h1), weight)
    if page.kind in _NUMBERED and (number := _NUMBER.match(title)):
        entry.number = f"{_NUMBERED[page.kind]} {number[0]}"
    return entry


def _figures_and_equations(page: Page, article: Any) -> Iterator[Entry]:
    """Each shows its caption, or the paragraph that leads up to it."""
    address, place = f"{page.name}.html", _text(article.h1)
    for node in article.select("figure:has(.caption-number), div.math:has(.eqno)"):
        if node.name == "figure":
            kind, label, words = "figure", ".caption-number", node.figcaption
        else:
            kind, label, words = "equation", ".eqno", node.find_previous("p")
        digits = _NUMBER.findall(node.select_one(label).extract().get_text())[0]
        number, passages = f"{kind} {digits}", [("", _text(words) if words else "")]
        yield Entry(address, node["id"], number.title(), place, 0, number, passages)


def _read_definition(definition: Any, entry: Entry) -> None:
    entry.terms = [entry.title, *map(_text, definition.find_all("em"))]
    folder = posixpath.dirname(entry.page)
    links = [f"{folder}/{link['href']}" for link in definition.select("a[href]")]
    entry.links = list(map(posixpath.normpath, links))
    entry.meaning = f"{entry.title}: {_text(definition).partition(' Taught in')[0]}"
    for link in definition.find_all("a"):
        link.extract()
    sentences = re.split(r"(?<=\.) ", _text(definition))
    entry.synonyms = list(filter(_GIVES_NAMES.search, sentences))


def _text(node: Any) -> str:
    """Return the text on one line. A formula stays as TeX, for MathJax to set."""
    parts = node.find_all("td") if node.name == "tr" else [node]
    return " · ".join(" ".join(part.get_text().split()) for part in parts)
