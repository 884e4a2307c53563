"""The manual's code runs, and what it says of the product is so."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

import simulator
from simulator.games.registry import all_games
from simulator.games.treason import options as treason
from simulator.games.troika import options as troika

ROOT = Path(__file__).parents[1]
TUTORIAL = ROOT / "docs/tutorial.md"
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {TUTORIAL})]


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


def test_the_tutorial_does_what_it_says(command):
    """A block that starts with a file's name is saved; output follows the command that gives it."""
    printed, checked = "", 0
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text(TUTORIAL), re.DOTALL):
        if language == "python":
            with Path(block.split()[1].rstrip(",")).open("a") as file:
                file.write(block)
        elif language == "sh" and block.startswith("python "):
            runpy.run_path(block.split()[1])
        elif language == "sh":
            status, printed, _ = command(*shlex.split(block)[1:])
            assert status == 0
        else:
            assert " ".join(block.split()) in " ".join(printed.split())
            checked += 1
    assert checked >= 4


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_the_examples_run(example, capsys):
    runpy.run_path(str(example), run_name="__main__")
    assert re.search(r"\d%", capsys.readouterr().out)


def test_the_readme_shows_real_output(command):
    typed = blocks("README.md", "sh")[0].partition("\nsimulate")[2]
    printed = command(*shlex.split(typed))[1].splitlines()
    assert [
        line for line in blocks("README.md", "text")[0].splitlines() if line not in printed
    ] == []


def test_every_option_and_view_field_is_in_the_manual():
    for game in all_games():
        assert [
            key for key in game.options.model_fields if f"`{key}`" not in text("docs/rules.md")
        ] == []
    views = simulator.TreasonView, simulator.TroikaView, simulator.AuctionView
    views += simulator.TreasonGiveView, simulator.TroikaGiveView
    fields = [field for kind in (*views, treason.Rules, troika.Rules) for field in kind._fields]
    assert [key for key in fields if f"`{key}`" not in text("docs/strategies.md")] == []
