"""A user's text stays text, wherever it is shown."""

import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from simulator.reports.data import as_csv

import simulator
from simulator.cards import lowest

NASTY = r"=<script>$\nope$[bold]/../--" + "\x1b[2J\u202e"
SHOWN = r"=<script>$\nope$[bold]/../--\x1b[2J\u202e"


def named(name):
    def low(view):
        return lowest(view.legal)

    low.__name__ = name
    return simulator.strategy("treason")(low)


def test_a_strategy_s_name():
    result = simulator.run(strategy=named(NASTY), n=50, out="r", log="log")
    assert "<script>" not in Path("r/report.html").read_text(encoding="utf-8")
    assert pd.read_csv("r/tables/strategies.csv")["strategy"][0] == f"'{SHOWN}"
    assert SHOWN in repr(result)
    assert "\x1b" not in repr(result) + result.to_csv()
    assert NASTY in json.loads(Path("log").read_text().splitlines()[0])["strategies"]


def test_a_name_in_another_alphabet():
    Path("mine.py").write_text(
        "from simulator import strategy\n"
        "def 低(cards): return cards & -cards\n"
        "@strategy('treason')\n"
        "def défense(view): return 低(view.legal)",
        encoding="utf-8",
    )
    assert "mine.py:défense loses to" in simulator.run(strategy="mine.py:défense").findings[0]


def test_a_plot_is_drawn_later_in_the_user_s_own_style():
    result = simulator.tournament(strategy=[named(r"$\no$"), "whist"], n=50)
    result.plot().savefig(io.BytesIO())  # As a formula, the name would not parse.
    plt.close("all")


def test_a_variant_s_label(command):
    Path("s.toml").write_text(
        f'[variants."Règle"]\n[variants.{json.dumps(NASTY)}]\npenalty = "half"', encoding="utf-8"
    )
    status, out, _ = command("balance", "--study", "s.toml", "--strategy", "steady", "-n", 100)
    assert (status, "\x1b" in out) == (0, False)
    (folder,) = Path("results").iterdir()
    assert "<script>" not in (folder / "report.html").read_text(encoding="utf-8")
    for chart in folder.glob("charts/*.svg"):
        assert not [x for x in ElementTree.parse(chart).iter() if "script" in x.tag]
    table = (folder / "tables/variants.csv").read_bytes()
    assert table.startswith(b"\xef\xbb\xbf")  # Or Excel would garble the accent.
    assert list(pd.read_csv(io.BytesIO(table))["variant"]) == ["Règle", f"'{SHOWN}"]


def test_a_path_in_an_error(command):
    status, _, err = command("--rules", "\x1b[2J.toml")
    assert (status, "\x1b" in err, r"\x1b[2J.toml" in err) == (2, False, True)


def test_a_terminal_that_lacks_a_character(process):
    words = "balance", "--vary", "penalty=all,half", "--strategy", "steady", "-n", 100
    done = process(*words, PYTHONIOENCODING="ascii")
    assert (done.returncode, "How was this measured?" in done.stdout) == (0, True)


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("text", ["=1+1", " @SUM(1)", "-1+1", "a;+1", "a\n=1"])
def test_no_cell_is_a_formula(text, delimiter):
    written = as_csv([{"number": 1, "name": text}])
    cells = [cell for row in csv.reader(io.StringIO(written), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
    assert as_csv([{"gap": -0.5, "name": "a-b"}]) == "gap,name\n-0.5,a-b\n"
