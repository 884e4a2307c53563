"""Renders the report as one HTML file that needs nothing else."""

import base64
from pathlib import Path

import jinja2

from .cells import cells
from .content import Content


def as_html(content: Content, images: dict[str, bytes]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    encoded = {name: base64.b64encode(image).decode() for name, image in images.items()}
    return environment.get_template("page.html").render(content=content, cells=cells, png=encoded)
