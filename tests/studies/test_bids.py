"""The bidding experiment, and the trial of its crib."""

from statistics import mean

import numpy as np
import pytest

import simulator
from simulator import tactic
from simulator.auction import bid
from simulator.cards import card
from simulator.catalog.troika.bids.chances import Chances, Scores
from simulator.catalog.troika.bids.forcing import try_every_call
from simulator.catalog.troika.counting import LEAST, hand_count
from simulator.games.troika.options import TroikaOptions
from simulator.running.executor import Executor
from simulator.studies.core.runner import Runner
from simulator.studies.core.setting import read


def count_of(names):
    return LEAST + hand_count(sum(map(card, names)))


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("AC KC 9C 8C 8D 9D 8H 8S", 10),
        ("AS KS 9S 8S 8D 9D 8H 8C", 9),
        ("AC QC 9C 8D 9D 8H 9H 3S", 8),
        ("5H AH 9H 8H 8D 9D 7C 8C", 9),
        ("7C 8C 7D 8D 5H 8H 8S 9S", 5),
        ("AC KC QC JC TC 9C 8C 7C", 13),
    ],
)
def test_the_count(hand, expected):
    assert count_of(hand.split()) == expected


@tactic("troika", "bid")
def eight_in_third(view):
    return bid(8) if view.position == 2 else 0


def test_a_forced_bid_scores_what_the_log_says(logged):
    log = logged(game="troika", strategy=eight_in_third, unit="hand", n=5000)[1]
    table = simulator.bids(unit="hand", n=5000).tables["forced_bids"]
    table = table.set_index(["seat", "standing", "count", "bid"])
    nets = [
        line["scores"][0] - line["scores"][1]
        for line in log
        if line["seating"] == 0
        and line["bids"][:2] == ["pass", "6"]
        and count_of(line["cards"][2]) == 8
    ]
    found = table.loc["third", "their 6", "8", "8"]
    assert [found["hands"], found["net_points"]] == pytest.approx([len(nets), mean(nets)])
    assert table.loc["third", "their 6", "8", "pass"]["hands"] == len(nets)
    assert ("third", "their 6", "8", "6") not in table.index


def test_the_crib_mends_bad_bidding_on_fresh_deals():
    result = simulator.bids(strategy="steady:boldness=3", n=10_000)
    crib = result.tables["crib"].set_index(["seat", "standing"])["advice"]
    assert crib["first", "none"].startswith("pass; ")
    assert crib["second", "their 6"].startswith("pass; ")
    (trial,) = result.tables["crib_trial"].to_dict("records")
    fresh = simulator.run("troika", "steady:boldness=3", n=10_000, seed=1).tables["strategies"]
    assert trial["win_share"] - trial["win_share_gain"] == pytest.approx(fresh["win_share"][0])
    assert trial["net_points_gain_low"] > 1


def test_a_holding_gets_advice_for_the_holder_alone():
    result = simulator.bids(holding="AC KC QC JC TC 9C AH 3S", n=300, out="report")
    table = result.tables["forced_bids"]
    assert set(table["count"]) == {"13+"}
    first = table[table["seat"] == "first"].set_index("bid")
    assert first["hands"]["8"] == 300
    assert first["net_points_low"]["8"] > first["net_points_high"]["12NT"]
    assert "crib" not in result.tables


def test_a_whole_hand_gets_the_answer_that_advise_gives(monkeypatch):
    monkeypatch.setattr("simulator.studies.advise.valuation.USUAL_EFFORT", 6000)
    hand = "AH KH 5H 9H AS 8C 9C TD"
    result, first = simulator.bids(holding=hand, n=300), simulator.advise(hand, "troika")
    assert result.findings[0].lower().endswith(first.findings[0].lower())
    after_7 = result.tables["what_to_bid"].set_index("calls").loc["right 7"]
    best = simulator.advise(hand, "troika", bids="7").tables["options"].iloc[0]
    assert (after_7["bid"], after_7["win_share"]) == (best["option"], best["win_share"])


def test_a_dealer_is_not_made_to_make_a_dominated_bid():
    table = simulator.bids(unit="hand", n=5000).tables["forced_bids"]
    over_six = table[(table["seat"] == "dealer") & (table["standing"] == "their 6")]
    assert set(over_six["bid"]) == {"pass", "6", "6NT"}


def test_calls_are_tried_at_the_scores_of_real_matches():
    """In a match to 1, nearly every hand is the last, so a call is worth the match or nothing."""
    setting = read(Executor(1), "troika", 500, rule={"target": 1})
    steady = setting.players("steady")[0]
    turns = try_every_call(Runner(setting.executor), setting, steady, steady)
    assert len(turns.line) == 4 * 500
    first = turns.line == 0
    net, worth = (x[turns.calls.index(bid(7)), first] for x in (turns.net, turns.worth))
    assert np.mean(np.sign(worth) == np.sign(net)) > 0.98

    setting = read(Executor(1), "troika", 2000)
    turns = try_every_call(Runner(setting.executor), setting, steady, steady)
    # A team spends about one hand of a match's eleven within 7 points of the target.
    assert 0.04 < np.mean(turns.conditions & 1) < 0.12


def test_the_chance_of_winning_is_fitted_to_who_won():
    rules, random = TroikaOptions().in_force("match"), np.random.default_rng(0)
    ours, theirs = random.integers(0, 52, (2, 40_000))
    won = random.random(40_000) < 1 / (1 + np.exp((theirs - ours) / 10))
    zeros = np.zeros_like(ours)
    chances = Chances.fit(rules, np.column_stack([zeros, ours, theirs, zeros]), won * 1.0)
    asked = Scores(*np.array([[20, 30, 10], [20, 20, 40], [0, 0, 0], [0, 0, 0]]))
    assert chances.at(asked) == pytest.approx([0.5, 0.731, 0.047], abs=0.02)


def test_ctrl_c_keeps_the_forced_bids_so_far_but_makes_no_card():
    def interrupt(done, total):
        tasks.append(total)
        if 500 in tasks and total == 5000 and done < total:  # The matches for scores come first.
            raise KeyboardInterrupt

    tasks = []
    with pytest.raises(KeyboardInterrupt) as caught:
        simulator.bids(n=5000, jobs=1, progress=interrupt)
    result = caught.value.result
    first = result.tables["forced_bids"].query("seat == 'first' and bid == 'pass'")
    assert result.partial
    assert 0 < first["hands"].sum() < 5000
    assert result.content.card is None
