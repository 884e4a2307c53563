"""Prints a report without its charts, in 80 columns or fewer."""

from collections.abc import Iterable
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from .cells import BRACKETS, cells, has_intervals
from .content import Content, Table
from .terms import explained

WIDEST = 80


def console(file: TextIO | None = None) -> Console:
    plain = Console(file=file, markup=False, emoji=False, highlight=False, force_jupyter=False)
    plain.width = min(plain.width, WIDEST)
    return plain


def show(content: Content, out: Console) -> None:
    _print_trimmed(Text(content.title, "bold"), out)
    for line in filter(None, (content.rules, content.shortfall)):
        _print_trimmed(Text(line), out)
    for number, (part, in_words, in_figures) in enumerate(explained(content, with_charts=False)):
        is_answer = number == 0
        if not (part.findings or part.tables or is_answer):
            continue
        out.print()
        if part.question and not is_answer:
            _print_trimmed(Text(part.question, "bold"), out)
        if part.findings:
            _print_trimmed(Text(" ".join(part.findings), "bold" if is_answer else ""), out)
        for caution in content.cautions if is_answer else ():
            _print_trimmed(Text(caution), out)
        _explain(in_words, out)
        for table in part.tables:
            _print_trimmed(Text(f"\n{table.title}"), out)
            _print_trimmed(_grid(table), out)
        if is_answer and any(map(has_intervals, part.tables)):
            _print_trimmed(Text(BRACKETS, "dim"), out)
        _explain(in_figures, out)
    out.print("\nHow was this measured?", style="bold")
    show_pairs([(f"{label}:", text) for label, text in content.setup.items()], out)


def _explain(terms: dict[str, str], out: Console) -> None:
    if terms:
        show_pairs([(f"  {term}:", text) for term, text in terms.items()], out, "dim")


def show_pairs(pairs: Iterable[tuple[str, str | Text]], out: Console, style: str = "") -> None:
    """Print labels, with their texts wrapped in a column beside them."""
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for label, text in pairs:
        grid.add_row(Text(label, style), Text.assemble(text, style=style))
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


def _print_trimmed(shown: Grid | Text, out: Console) -> None:
    """Print without Rich's trailing spaces, which are a nuisance when it is pasted."""
    for segments in out.render_lines(shown, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        out.print(line)
