"""Formats a table's figures as text, in the same way for the terminal and the page."""

from typing import NamedTuple

from .content import Column, Row, Table

BRACKETS = "In brackets: where the true figure lies, 95 times in 100."


class Cell(NamedTuple):
    text: str
    interval: str = ""


def cells(table: Table) -> list[list[Cell]]:
    decimals = _decimals(table)
    return [[_cell(row, column, decimals) for column in table.columns] for row in table.rows]


def has_intervals(table: Table) -> bool:
    return any(cell.interval for row in cells(table) for cell in row)


def _decimals(table: Table) -> int:
    """Give percentages one decimal, or two where one would hide an interval."""
    widths = [
        row[f"{key}_high"] - row[f"{key}_low"]
        for key, _, style in table.columns
        for row in table.rows
        if style in ("percent", "gap") and row.get(f"{key}_low") is not None
    ]
    return 2 if widths and max(widths) < 0.002 else 1


def _cell(row: Row, column: Column, decimals: int) -> Cell:
    value, low, high = (row.get(column.key + end) for end in ("", "_low", "_high"))
    if value is None:
        return Cell("-")
    if column.style in ("text", "count"):
        return Cell(f"{value:,}" if column.style == "count" else str(value))
    scale, unit = {"percent": (100, "%"), "gap": (100, "")}.get(column.style, (1, ""))
    decimals = 2 if column.style == "number" else decimals
    text = f"{value * scale:{'+' if column.style == 'gap' else ''}z.{decimals}f}{unit}"
    if low is None or high is None:
        return Cell(text)
    if low == high:
        return Cell(text, "(exact)")
    to = "-" if column.style == "percent" else " to "  # A number may have a minus sign.
    return Cell(text, f"({low * scale:z.{decimals}f}{to}{high * scale:z.{decimals}f})")
