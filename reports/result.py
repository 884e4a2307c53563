"""Defines `Result`, which every study returns. The slow imports wait until they are needed."""

import html
import io
import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import data, folder
from .content import Content
from .text import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from .charts import Images


class Result:
    """A result holds a study's tables and findings, and can plot, export or save them."""

    def __init__(self, content: Content) -> None:
        self.content = content = printable(content)
        self.findings: list[str] = content.findings
        self.settings: dict[str, Any] = content.settings
        self.hands: int = content.hands
        self.partial: bool = content.partial
        self.log: Path | None = content.log
        self.page: Path | None = None  # This is where the report was last saved.

    @cached_property
    def tables(self) -> dict[str, DataFrame]:
        """Each table is a pandas DataFrame, under its name."""
        import pandas as pd

        return {table.name: pd.DataFrame(table.rows) for table in self.content.tables}

    def plot(self, *names: str) -> Figure:
        """Draw the named charts, or all of them, in one pyplot figure."""
        import matplotlib.pyplot as plt

        from .charts import draw

        charts = {chart.name: chart for chart in self.content.charts}
        for name in names:
            if name not in charts:
                raise ValueError(f"There is no chart {name!r}. Choose from: {', '.join(charts)}.")
        figure = plt.figure()
        draw([charts[name] for name in names or charts], figure)
        return figure

    def save(self, destination: str | os.PathLike[str]) -> Path:
        """Write the report folder, or refresh it, and return the path of its page.

        An earlier report stays if this one is partial, or if another program has one of its files
        open. This one then goes to a new folder beside it.

        If the report cannot be written, the OSError has this result as its `result`, so that a
        study that was given `out=` is not lost.
        """
        path = Path(os.path.expanduser(destination))  # noqa: PTH111  (pathlib raises on an unknown ~)
        try:
            self.page = folder.write(path, self._files(), self.partial) / folder.PAGE
        except OSError as error:
            vars(error)["result"] = self
            error.add_note(
                'The result is not lost. To keep it, call .result.save("elsewhere") on this error, '
                "which at a prompt is sys.last_value."
            )
            raise
        return self.page

    def to_json(self) -> str:
        return data.as_json(self.content)

    def to_csv(self) -> str:
        return data.as_one_csv(self.content)

    def to_html(self) -> str:
        return self._page()

    def to_card(self) -> str:
        """Give the HTML of the card to print, which `bids` makes."""
        from .page import card_as_html

        if not self.content.card:
            raise ValueError("This result has no card. Only bids makes one, and not for a holding.")
        return card_as_html(self.content)

    def _page(self, card_file: str = "") -> str:
        from .page import as_html

        return as_html(self.content, {name: x.png for name, x in self._images.items()}, card_file)

    def _files(self) -> dict[str, bytes]:
        files = {
            folder.chart_file(name, kind): image
            for name, images in self._images.items()
            for kind, image in images._asdict().items()
        }
        for table in self.content.tables:
            files[folder.table_file(table.name)] = data.as_csv_file(table.rows)
        files[folder.JSON] = self.to_json().encode()
        if self.content.card:
            files[folder.CARD] = self.to_card().encode()
        files[folder.PAGE] = self._page(folder.CARD if self.content.card else "").encode()
        return files

    @cached_property
    def _images(self) -> dict[str, Images]:
        from .charts import images

        return {chart.name: images(chart) for chart in self.content.charts}

    def __repr__(self) -> str:
        from . import terminal

        text = io.StringIO()
        terminal.show(self.content, terminal.console(text))
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        """Show the page in a frame, so that the page's style and the notebook's keep apart."""
        page = html.escape(self.to_html())
        fit = "this.style.height = this.contentDocument.documentElement.scrollHeight + 20 + 'px'"
        style = "width: 100%; height: 50rem; border: 0"
        return f'<iframe srcdoc="{page}" style="{style}" onload="{fit}"></iframe>'
