"""The manual's code runs, and what it says of the product is so."""

import re
import shlex
from pathlib import Path

import pytest

import simulator
from simulator.games import GAMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text(page), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_examples_run(page, capsys):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert capsys.readouterr().out


def test_the_readme_shows_real_output(command):
    typed = blocks("README.md", "sh")[0].partition("&& simulate")[2]
    printed = command(*shlex.split(typed))[1].splitlines()
    assert [
        line for line in blocks("README.md", "text")[0].splitlines() if line not in printed
    ] == []


def test_every_option_and_view_field_is_in_the_manual():
    for game in GAMES.values():
        assert [
            key for key in game.options.model_fields if f"`{key}`" not in text("docs/rules.md")
        ] == []
    views = simulator.TreasonView, simulator.TroikaView, simulator.AuctionView
    fields = [field for view in views for field in view._fields]
    assert [key for key in fields if f"`{key}`" not in text("docs/strategies.md")] == []
