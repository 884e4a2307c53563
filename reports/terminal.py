"""Prints the headline tables and the findings, in 80 columns or fewer."""

from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from .cells import cells
from .content import Content, Table

WIDEST = 80


def console(file: TextIO | None = None) -> Console:
    plain = Console(file=file, markup=False, emoji=False, highlight=False, force_jupyter=False)
    plain.width = min(plain.width, WIDEST)
    return plain


def show(content: Content, out: Console) -> None:
    out.print(content.title, style="bold")
    show_pairs([(f"{label}:", text) for label, text in content.setup.items()], out)
    for table in content.tables:
        if table.headline:
            out.print(f"\n{table.title}", style="bold")
            _print_trimmed(_grid(table), out)
    out.print("\nFindings", style="bold")
    show_pairs([("-", finding) for finding in content.findings], out)


def show_pairs(pairs: list[tuple[str, str]], out: Console) -> None:
    """Print labels, with their texts wrapped in a column beside them."""
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for label, text in pairs:
        grid.add_row(Text(label), Text(text))
    _print_trimmed(grid, out)


def _grid(table: Table) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    rows = cells(table)
    for column in table.columns:
        if column.style == "text":
            grid.add_column(
                column.heading, overflow="fold", max_width=19 if column.key == "strategy" else None
            )
        else:
            grid.add_column(column.heading, justify="right", overflow="fold")
    for row in rows:
        texts = [Text.assemble(text, (f" {interval}".rstrip(), "dim")) for text, interval in row]
        grid.add_row(*texts)
    return grid


def _print_trimmed(grid: Grid, out: Console) -> None:
    """Print a grid without Rich's trailing spaces, which are a nuisance when it is pasted."""
    for segments in out.render_lines(grid, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        out.print(line)
