from booktools.contents import pages
from booktools.search_index import search_index

NO_PROSE = """<article><section id="title"><h1>1. Title</h1>
<div class="math" id="equation-a"><span class="eqno">(1.1)</span></div>
</section></article>"""


def test_an_equation_that_no_paragraph_leads_up_to_is_found_by_its_number(tmp_path):
    chapter = pages()[1]
    path = tmp_path / "html" / f"{chapter.name}.html"
    path.parent.mkdir(parents=True)
    path.write_text(NO_PROSE)
    entries = search_index(tmp_path / "html", [chapter])
    assert [entry["number"] for entry in entries] == ["chapter 1", "equation 1.1"]
