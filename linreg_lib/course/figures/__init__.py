"""Start a figure in the book's style, and show it with a caption and alt text."""

import base64
import io
import os
from typing import Any

import matplotlib as mpl
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from linreg_lib.course.figures.phone import rearrange_for_phone
from linreg_lib.course.figures.style import COLOURS, paper_style, screen_style
from linreg_lib.course.output import say

__all__ = ["COLOURS", "MEDIUM", "display_png", "new_figure", "show"]

#: An environment variable that the book's tools set. With "site", each figure is drawn
#: a second time for phones. With "paper", it is a PDF one journal column wide.
#: With "text", only its alt text and caption are shown.
MEDIUM = "LINREG_MEDIUM"

_CSS_PIXELS_PER_INCH = 110


def new_figure(
    rows: int = 1, columns: int = 1, *, aspect: float = 0.6, **options: Any
) -> tuple[Figure, Any]:
    """Return a figure and its axes, as wide as the page and in the book's style.

    The style stays in force as matplotlib's settings, since whatever is drawn on
    the axes later reads them too.

    Parameters
    ----------
    rows, columns
        The grid of panels.
    aspect
        The height of the whole figure as a fraction of its width.
    **options
        Passed to ``Figure.subplots``: ``sharex=True``, for instance.
    """
    on_paper = os.environ.get(MEDIUM) == "paper"
    mpl.rcParams.update(paper_style() if on_paper else screen_style())
    width = mpl.rcParams["figure.figsize"][0]
    figure = Figure(figsize=(width, aspect * width))
    return figure, figure.subplots(rows, columns, **options)


def show(
    figure: Figure, *, caption: str, alt: str, name: str = "", stack: bool = True
) -> None:
    """Display a figure in a notebook, with its caption under it.

    Parameters
    ----------
    figure
        The finished figure.
    caption
        One paragraph of Markdown: what to see in the figure.
    alt
        Plain text: what the figure looks like, for a reader who cannot see it.
    name
        A label by which the book's text can refer to the figure's number.
    stack
        Whether a single row of panels becomes a column on a phone.
    """
    medium = os.environ.get(MEDIUM)
    if medium == "paper":
        _display_pdf(figure, name)
        return
    alt = " ".join(alt.split())
    display_png(figure, alt)
    if medium == "site":
        rearrange_for_phone(figure, stack=stack)
        display_png(figure, alt)
    # Markdown hides the comment. The book reads the figure's label from it.
    label = f" <!--{name}-->" if name else ""
    say(f"**Figure.** {' '.join(caption.split())}{label}")


def display_png(figure: Figure, alt: str) -> None:
    """PNG, as SVG vanishes in an untrusted notebook; at double density to be sharp."""
    if os.environ.get(MEDIUM) == "text":
        display({"text/plain": alt}, raw=True)
        return
    drawn, packed = io.BytesIO(), io.BytesIO()
    figure.savefig(drawn, format="tiff", dpi=2 * _CSS_PIXELS_PER_INCH)
    # A palette of 256 colours looks the same, at about a third of the size.
    Image.open(drawn).convert("RGB").quantize().save(packed, "png")
    width = round(figure.get_figwidth() * _CSS_PIXELS_PER_INCH)
    display(
        {"image/png": base64.b64encode(packed.getvalue()).decode(), "text/plain": alt},
        metadata={"image/png": {"width": width, "alt": alt}},
        raw=True,
    )


def _display_pdf(figure: Figure, name: str) -> None:
    drawn = io.BytesIO()
    figure.savefig(drawn, format="pdf")
    data = base64.b64encode(drawn.getvalue()).decode()
    display({"application/pdf": data}, metadata={"name": name}, raw=True)
