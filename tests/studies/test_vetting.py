"""A finding says whom it is about, and no verdict comes from players who are unfit to give it."""

import re

import pytest

import simulator
from simulator import built_in, strategy
from simulator.cards import KINGS, highest
from simulator.catalog.treason import TREASON
from simulator.catalog.troika import TROIKA
from simulator.games.options import Layer
from simulator.games.registry import game_named
from simulator.players.player import player
from simulator.studies.core.blindness import unread

steady = built_in("treason", "steady")


def kings(trick):
    return (0,) if trick.cards & KINGS else (trick.tricks[0] + 1,)


def dangers(view):
    return KINGS if view.rules.has_trick_rule else view.treason


@strategy("treason")
def wary(view):
    return highest(view.legal & dangers(view) & ~view.beaters) or steady(view, 3)


def verdicts(result, players):
    tables = (x for x in result.tables.values() if {"verdict", "players"} <= set(x))
    return {x for table in tables for x in table[table["players"] == players]["verdict"][1:]}


def finding(result, words):
    (found,) = (each for each in result.findings if words in each)
    return found


def test_seats_and_ties_name_the_players_and_give_the_experts_figures():
    result = simulator.run(strategy="kirby", n=40_000)
    experts = simulator.run(strategy="expert", against="expert", n=100_000)
    assert result.tables["expert_seats"]["win_share"].equals(experts.tables["seats"]["win_share"])
    assert "expert_seats" not in experts.tables
    own = finding(result, "the dealer has an edge")
    assert re.fullmatch("With kirby against steady, .* of hands are tied.", own)
    among = finding(result, "Among experts, the first lead has an edge")
    assert f"{experts.tables['seats']['tie_rate'][0]:.1%} of hands are tied" in among
    (chart,) = (chart for chart in result.content.charts if chart.name == "seats")
    assert chart.title.startswith("With kirby against steady")
    assert "Among experts, the first lead" in chart.caption


def test_an_expert_in_the_cache_changes_no_other_result(monkeypatch):
    monkeypatch.setitem(
        vars(game_named("treason")), "training", game_named("treason").training._replace(hands=1000)
    )
    before = simulator.run(n=10_000, rule="penalty=3").to_json()
    simulator.run(strategy="expert", n=10, rule="penalty=3")
    assert simulator.run(n=10_000, rule="penalty=3").to_json() == before
    assert "xperts," not in before


def test_good_cards_are_not_credited_to_the_strategy(logged):
    result, log = logged(strategy="kirby", n=2000)
    table = result.tables["by_trumps"].assign(won=lambda x: x["hands"] * x["win_share"])
    sums = table.groupby(table["held"] >= 5)[["won", "hands"]].sum()
    few, many = sums["won"] / sums["hands"]
    assert sums["hands"].sum() == 3 * len(log)
    assert f"{many:.0%}, against {few:.0%} with fewer" in finding(result, "whoever is dealt 5")
    assert not any("kirby wins" in chart.title for chart in result.content.charts)


@pytest.mark.parametrize(
    ("game", "name", "rule", "blind"),
    [
        ("treason", "steady", {"trick_rule": kings}, True),
        ("treason", "steady", {"trick_rule": lambda trick: trick.usual}, False),
        ("treason", wary, {"trick_rule": kings}, False),
        ("treason", "kirby:base=expert", {"trick_rule": kings}, False),
        ("treason", "steady", {"penalty": "half", "treason_cards": "K", "players": 4}, False),
        ("treason", "whist", {"penalty": "half"}, True),
        ("treason", "random", {"treason_cards": "K"}, True),
        ("treason", "kirby:base=random", {"treason_cards": "K"}, False),
        ("treason", "steady", {"hand_rule": lambda hand: hand.took}, True),
        ("treason", "steady", {"tricks_to_win": 20}, True),
        ("treason", "random:give=steady", {"treason_cards": "K"}, True),
        ("troika", "steady", {"low_no_trump": "above", "kitty": True, "kaiser_bid": True}, False),
        ("troika", "steady", {"hand_rule": lambda hand: hand.points}, True),
        ("troika", "steady", {"trick_rule": lambda trick: trick.points}, True),
        ("troika", "steady:play=random", {"low_no_trump": "above"}, True),
        ("troika", "random", {"five_value": -5}, True),
        ("troika", "bold", {"no_trump_multiplier": 2, "defender_cap": 45, "min_bid": 7}, False),
    ],
)
def test_blindness_is_read_from_the_code(game, name, rule, blind):
    game = game_named(game)
    assert unread(player(name, game), game, game.options.read(Layer(rule))) == [*rule] * blind


def test_every_option_is_known_to_change_the_scoring_or_not():
    deal = {"players", "hand_size", "trumps", "turned_treason", "misdeal", "leftover", "kitty"}
    legal = {"min_bid", "dealer", "all_pass", "no_trump", "must_trump"}
    legal |= {"pass_cards", "dealer_swaps", "legal_rule"}
    settling = {"ties", "hands_to_win", "rubbers", "max_hands", "target", "target_after_no_trump"}
    settling |= {"bid_to_win", "losing_score"}
    unshown = [x.options.model_fields.keys() - x.profile.shown_by.keys() for x in (TREASON, TROIKA)]
    assert set().union(*unshown) == deal | legal | settling | {"trick_rule", "hand_rule"}


def test_balance_takes_no_verdict_from_a_blind_player():
    options = {"vary": {"trick_rule": ["none", kings]}, "aim": "skill over 5"}
    result = simulator.balance(**options, strategy="steady", n=1000)
    assert verdicts(result, "steady") == {"no verdict"}
    assert list(result.tables["aims"]["result"]) == ["met", "no verdict"]
    assert "steady never reads trick_rule" in result.findings[0]
    words = [*result.findings, *(chart.title for chart in result.content.charts)]
    assert not re.search("lowers|raises|moves|no variant changes", " ".join(words))
    sighted = simulator.balance(**options, strategy=wary, n=100)
    assert "no verdict" not in set(sighted.tables["skill"]["verdict"])
    quick = simulator.balance(vary="players=3..5", strategy="steady", n=1000)
    assert verdicts(quick, "steady") >= {"higher"}
    assert "no verdict" not in verdicts(quick, "steady")


def test_blind_checks_do_not_dissent_from_experts():
    vary = {"trick_rule": ["none", kings]}
    result = simulator.balance(vary=vary, rule="hand_size=6", budget=60_000, n=4000)
    assert verdicts(result, "steady") == verdicts(result, "random") == {"no verdict"}
    assert "no verdict" not in set(result.tables["skill"].query("players == 'expert'")["verdict"])
    assert "weaker players" not in " ".join(result.findings)
    assert set(result.tables["kirby"]["verdict"]) == {"baseline", "no verdict"}


def test_balance_takes_no_verdict_from_an_untrained_expert():
    result = simulator.balance(
        vary="penalty=all,half", start="nothing", budget=1000, n=300, aim="ties under 50%"
    )
    assert verdicts(result, "expert") == set(result.tables["aims"]["result"]) == {"no verdict"}
    assert "larger --budget" in result.findings[0]
    assert not any("With expert in every seat" in each for each in result.findings)
    assert (
        len({each["digest"] for each in result.settings["experts"] if each["fails_against"]}) == 6
    )


def test_nor_does_any_other_study():
    simulator.train(n=1000, save="w.npz")
    trained = simulator.train("troika", n=1000, save="troika.npz")
    weak, blind = "expert:weights=w.npz", {"rule": {"trick_rule": kings}}
    for result, reason in (
        (trained, "has not shown"),
        (simulator.run(strategy=weak, against=weak, n=500), "has not shown"),
        (simulator.tactics(strategy="kirby", base=weak, n=200), "has not shown"),
        (simulator.tournament(strategy=[weak, "steady"], n=200), "has not shown"),
        (simulator.bids(strategy="expert:weights=troika.npz", n=100), "has not shown"),
        (simulator.run(strategy="kirby", n=500, **blind), "kirby and steady never read"),
        (simulator.tactics(strategy="kirby", base="steady", n=200, **blind), "steady never reads"),
    ):
        assert reason in finding(result, "There is no verdict")
        verdicts = "edge|Made to play|should play|switching|Speaking first|follows the bidding|pays"
        assert not re.search(verdicts, " ".join(result.findings))


def test_a_run_says_who_does_not_read_a_changed_rule():
    result = simulator.run(strategy="whist", rule="penalty=half", n=200)
    assert result.content.cautions[0].endswith(
        ": whist cannot tell that a queen costs half of your tricks."
    )
    assert result.content.cautions[0] in result.findings
