"""Writes results as JSON and CSV, for other programs."""

import csv
import io
import json
import re

from .content import FORMAT, Content, Row

# In much of Europe a spreadsheet also starts a new cell at a semicolon.
_BEFORE_A_FORMULA = re.compile(r"(?:^|(?<=;))(?=\s*[=+@-])", re.MULTILINE)


def as_json(content: Content) -> str:
    document = {
        "format": FORMAT,
        "settings": content.settings,
        "hands": content.hands,
        "partial": content.partial,
        "tables": {table.name: table.rows for table in content.tables},
        "findings": content.findings,
        "examples": content.examples,
    }
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def as_csv(rows: list[Row]) -> str:
    out = io.StringIO()
    keys = list(dict.fromkeys(key for row in rows for key in row))
    writer = csv.DictWriter(out, keys, lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _escape_formula(value) for key, value in row.items()} for row in rows)
    return out.getvalue()


def as_csv_file(rows: list[Row]) -> bytes:
    """Encode rows for a file. Excel reads UTF-8 only after a byte-order mark."""
    text = as_csv(rows)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def as_one_csv(content: Content) -> str:
    """Put every table's rows under one header, with the table's name in the first column."""
    return as_csv([{"table": table.name} | row for table in content.tables for row in table.rows])


def _escape_formula(value: object) -> object:
    """Stop a spreadsheet from running text as a formula."""
    return _BEFORE_A_FORMULA.sub("'", value) if isinstance(value, str) else value
