"""What every built-in player must do, and how strong `steady` is."""

import zlib

import pytest

import simulator
from simulator import strategy
from simulator.catalog.treason import TREASON
from simulator.catalog.troika import TROIKA
from simulator.players.loading import built_in

BUILT_IN = built_in(TREASON)
PLAIN = ["random", "whist", "hearts", "steady"]
SIGNATURE = 255819922


def test_the_built_in_players():
    assert set(built_in(TROIKA)) == {"random", "steady", "cautious", "bold", "expert", "master"}
    assert set(BUILT_IN) == {
        "random",
        "whist",
        "hearts",
        "steady",
        "kirby",
        "retter",
        "expert",
        "master",
    }


@pytest.mark.parametrize("name", PLAIN)
def test_python_plays_the_same_cards_as_compiled_code(name, logged):
    interpreted = strategy("treason", compiled=False)(lambda view: BUILT_IN[name](view))
    settings = {"against": "kirby:base=random", "n": 30, "jobs": 1, "rule": "players=4"}
    _, fast = logged(strategy=name, **settings)
    _, slow = logged(strategy=interpreted, **settings)
    assert [line["plays"] for line in fast] == [line["plays"] for line in slow]


@pytest.mark.parametrize("rival", ["random", "whist", "hearts"])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_steady_beats_the_simple_players_alone_and_as_the_field(rival, players):
    def share(one, rest):
        result = simulator.run(strategy=one, against=rest, n=20_000, rule={"players": players})
        return result.tables["strategies"].iloc[0]

    assert share("steady", rival)["win_share_low"] > 1 / players + 0.05
    assert share(rival, "steady")["win_share_high"] < 1 / players - 0.04


def test_a_tactic_that_never_applies_changes_no_card_even_of_random_play(logged):
    _, plain = logged(strategy="random", against="random", n=100)
    result, idle = logged(strategy="kirby:until=0,base=random", against="random", n=100)
    assert all(line["plays"] == plain[line["index"]]["plays"] for line in idle)
    assert list(result.tables["strategies"]["win_share"]) == pytest.approx([1 / 3] * 2, abs=1e-12)


def test_signature(logged):
    """One number for a fixed workload. Only a deliberate change to play may alter it."""
    _, log = logged(strategy="kirby", against=["random", "retter"], unit="rubber", n=100, seed=7)
    assert (
        zlib.crc32(" ".join(card for line in log for card in line["plays"]).encode()) == SIGNATURE
    )


@pytest.mark.parametrize("name", ["random", "steady"])
def test_python_plays_troika_as_compiled_code_does(name, logged):
    function = built_in(TROIKA)[name]
    declared = function.declaration
    label = strategy("troika", declared.decision, compiled=False, **declared.companions)
    settings = {"game": "kaiser", "against": "bold", "n": 6, "jobs": 1}
    _, fast = logged(strategy=name, **settings)
    _, slow = logged(strategy=label(lambda view: function(view)), **settings)
    assert [x | {"strategies": 0} for x in fast] == [x | {"strategies": 0} for x in slow]


@pytest.mark.parametrize(("rival", "least"), [("random", 0.95), ("cautious", 0.5), ("bold", 0.5)])
@pytest.mark.parametrize("rules", [None, "kaiser", "saskatchewan"])
def test_steady_wins_at_troika(rival, least, rules):
    result = simulator.run("troika", against=rival, n=10_000, rules=rules)
    assert result.tables["strategies"]["win_share_low"][0] > least


def test_steady_makes_most_of_its_contracts():
    assert simulator.run("troika", n=5000).tables["contracts"]["success_rate_low"][0] > 0.6


def test_bold_and_cautious_are_steady_with_another_boldness(logged):
    def hands(name):
        log = logged(game="troika", strategy=name, against="random", n=30)[1]
        return [(line["bids"], line["plays"]) for line in log]

    assert (
        hands("bold")
        == hands("steady:boldness=1")
        == hands("random:bid=bold,trumps=steady,play=steady")
    )
    assert hands("cautious") == hands("bold:boldness=-1") != hands("steady")
    assert hands("steady:bid=random,trumps=random,play=random") != hands("steady:play=random")


def test_troika_s_signature(logged):
    _, log = logged(game="kaiser", strategy="bold", against="steady:play=random", n=50, seed=7)
    moves = " ".join(move for line in log for move in line["bids"] + line["plays"])
    assert zlib.crc32(moves.encode()) == 920574248
