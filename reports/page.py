"""Renders the report, and any card, each as one HTML file that needs nothing else."""

import base64
from pathlib import Path

import jinja2

from .cells import BRACKETS, cells, has_intervals
from .content import Content
from .terms import explained


def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name)


def card_as_html(content: Content) -> str:
    return _template("card.html").render(content=content, card=content.card, cells=cells)


def as_html(content: Content, images: dict[str, bytes], card_file: str = "") -> str:
    """Render the report, with a link to `card_file` if the card is saved beside it."""
    encoded = {name: base64.b64encode(image).decode() for name, image in images.items()}
    shown = {table.name for part in content.parts for table in part.tables}
    return _template("page.html").render(
        content=content,
        parts=explained(content, with_charts=True),
        folded=[table for table in content.tables if table.name not in shown and table.rows],
        cells=cells,
        brackets=BRACKETS if any(map(has_intervals, content.parts[0].tables)) else "",
        png=encoded,
        card_file=card_file,
    )
