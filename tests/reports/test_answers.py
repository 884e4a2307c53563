"""Every report opens with its answer, in words that a stranger can read."""

import io
import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pytest
from reading import assert_answers_first
from simulator.reports.charts import draw

import simulator
from simulator.cards import lowest
from simulator.games.registry import all_games
from simulator.reports import Aim, Chart, Point, Series
from simulator.studies.core.vocabulary import OWN_RULES

CHANGED = {"players": 4, "penalty": "half", "ties": "shared"}
GRID = ["penalty=all,half", "ties=void,last_trick", "hands_to_win=2,3"]
AIMS = ["ties under 5%", "fair seats", "most skill"]
PRESETS = ["default", "kaiser", "saskatchewan"]


@pytest.mark.parametrize(
    ("study", "settings"),
    [
        ("run", {"n": 10_000}),
        ("run", {"strategy": "kirby", "unit": "rubber", "n": 10_000}),
        ("run", {"strategy": "retter", "against": "whist", "rule": CHANGED, "n": 3000}),
        ("run", {"strategy": "kirby", "holding": "QS trumps=5+", "n": 3000}),
        ("run", {"strategy": "kirby:until=1..12", "n": 1000}),
        ("run", {"game": "troika", "strategy": "bold", "n": 10_000}),
        ("tactics", {"base": ["steady", "whist"], "unit": "rubber", "n": 1000}),
        ("tournament", {"n": 300}),
        ("tournament", {"game": "troika", "n": 50}),
        ("train", {"n": 200_000}),
        ("balance", {"strategy": "steady", "n": 3000}),
        ("balance", {"vary": GRID, "aim": AIMS, "strategy": "steady", "n": 1000}),
        ("balance", {"game": "troika", "rules": PRESETS, "strategy": "steady", "n": 300}),
        ("bids", {"n": 3000}),
        ("bids", {"holding": "AH KH 5H 9H", "n": 1000}),
    ],
)
def test_every_study_answers_first_and_briefly(study, settings):
    assert_answers_first(getattr(simulator, study)(**settings))


def test_the_page_and_the_terminal_go_from_the_answer_to_the_method():
    result = simulator.run(strategy="kirby", rule={"ties": "last_trick", "rubbers": 5}, n=5000)
    in_order = [
        "the published rules, except that a tie goes to whoever last took a trick.",
        "its win share is",
        "getting rid of your queens",
        "Hands won",
        "When does kirby pay?",
        "How was this measured?",
        "hand_size=17",
    ]
    for text in result.to_html(), " ".join(repr(result).split()):
        places = [text.index(words) for words in in_order]
        assert places == sorted(places)
        assert text.count("getting rid of your queens") == 1
        assert "duck every trick" not in text  # hearts did not play.
    assert all("a tie goes to whoever" in chart.caption for chart in result.content.charts)


def test_a_user_s_strategy_is_explained_by_its_docstring():
    @simulator.strategy("treason")
    def meek(view):
        """Always play low.

        The rest is detail.
        """
        return lowest(view.legal)

    assert re.search(r"meek: +Always play low.\n", repr(simulator.run(strategy=meek, n=10)))


def test_every_rule_can_be_put_into_words():
    for game in all_games():
        worded = {*game.profile.vocabulary.rules(game.options.read()), *OWN_RULES}
        assert worded == set(game.options.model_fields)


def test_a_chart_that_is_off_the_page_is_saved_and_can_be_plotted():
    result = simulator.run(n=100, out="r")
    assert "final_tricks" not in [x.name for part in result.content.parts for x in part.charts]
    assert ElementTree.parse("r/charts/final_tricks.svg").getroot().tag.endswith("svg")
    assert result.plot("final_tricks").axes[0].get_xlabel() == "Tricks held at the end"
    plt.close("all")


@pytest.mark.parametrize("across", [None, "Players"])
def test_an_aim_is_shaded_up_to_its_limit_and_named(across):
    points = [Series("", "missed", [Point(3, 0.2, 0.19, 0.21)])]
    figure = plt.figure()
    draw([Chart("", "", "", "Ties", points, across, aim=Aim("under 30%", high=0.3))], figure)
    figure.savefig(io.BytesIO())
    (axes,) = figure.axes
    band = axes.patches[-1].get_bbox()
    assert (band.y1 if across else band.x1) == pytest.approx(0.3)
    assert "under 30%" in [text.get_text() for text in axes.texts]
    plt.close("all")
