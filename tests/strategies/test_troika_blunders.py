"""Troika's built-in players make no silly play, and no bid that a lower one dominates."""

import random

import pytest
from reference.troika import Rules
from reference.troika_blunders import count_blunders, is_overbid

from simulator import auction, strategy
from simulator.auction import up_to
from simulator.cards import any_card, highest
from simulator.dominance import undominated_bids
from simulator.games.troika.options import PRESETS, TroikaOptions
from simulator.games.troika.view import AuctionView
from simulator.testing import bids, plays

STRONG = "AC KC QC JC TC AH AD AS"
JUMPER = """
from simulator import tactic
from simulator.auction import PASS, SUIT_BIDS, up_to

@tactic("troika", "bid")
def jumper(view):
    return SUIT_BIDS & ~up_to(8) if view.position == 3 else PASS
"""


@pytest.mark.parametrize(
    "rule",
    [
        {},
        PRESETS["saskatchewan"],
        {"overtricks": False, "target": 20},
        {"five_value": 2, "three_value": -8},
        {"five_value": 0, "overtricks": False},
        {"five_value": -2, "three_value": 2},
    ],
)
def test_steady_makes_no_blunder(rule, logged):
    _, log = logged(game="troika", rule=rule | {"max_hands": 8}, n=60, jobs=1)
    assert len(log) > 150
    assert count_blunders(Rules(**rule), log) == {}


def test_the_counter_finds_every_kind_of_blunder_in_a_silly_player(logged):
    def overbid(view):
        return highest(view.legal & up_to(8)) if view.position == 3 else auction.PASS

    @strategy("troika", bid=overbid)
    def silly(view):
        return any_card(view.legal, view.noise)

    _, log = logged(game="troika", strategy=silly, against=silly, unit="hand", n=400, jobs=1)
    assert {name for name, _ in count_blunders(Rules(), log)} == {
        "bid more than it needed",
        "led a prize that could be beaten",
        "led a penalty",
        "left a prize to the opponents when it could win",
        "threw a prize to the opponents",
        "kept a prize from its own side's trick",
        "kept a penalty from the opponents' trick",
        "put a penalty in its own side's trick",
        "took a penalty when it could duck",
        "overtook partner for nothing",
    }


@pytest.mark.parametrize(
    ("hand", "table", "trumps", "rule", "card"),
    [
        ("3S AS", "KS 8S 5H", "C", {}, "AS"),  # It takes 5H before it drops 3S.
        ("3S AS", "KS 8S 9S", "C", {}, "3S"),
        ("3S KS", "8S QS 9S", "C", {}, "KS"),  # It overtakes partner to keep 3S out.
        ("3S 8D", "AC 8C 9C", "S", {}, "8D"),  # It trumps with 3S only to take 5H.
        ("3S 8D", "AH 8H 5H", "S", {}, "3S"),
        ("KD 8D", "QD 9D", "C", {}, "8D"),  # Only AD beats partner, and it beats KD too.
        ("AD 8D", "QD 9D", "C", {}, "AD"),
        ("5H 9H", "8H AH TH", "C", {"five_value": -5}, "9H"),
        ("3S 9S", "8S AS TS", "C", {"three_value": 3}, "3S"),
    ],
)
def test_steady_s_card(hand, table, trumps, rule, card):
    position = {"hand": hand, "table": table, "trumps": trumps, "rule": rule}
    assert plays("steady", game="troika", **position) == card


def test_exactly_the_dominated_bids_are_left_out():
    chance, blank = random.Random(0), AuctionView(*[0] * len(AuctionView._fields))
    for _ in range(500):
        rule = {
            "min_bid": chance.choice([1, 6, 9]),
            "dealer": chance.choice(["may_equal", "must_beat", "must_bid"]),
            "no_trump": chance.choice(["outranks", "equal", "off"]),
            "no_trump_multiplier": chance.choice([1, 2]),
            "five_value": chance.choice([5, 2, 0, -2]),
            "three_value": chance.choice([-3, 0, 1]),
            "overtricks": chance.random() < 0.2,
            "target_after_no_trump": chance.choice([52, 62]),
        }
        earlier = ["pass", chance.choice(["pass", "9", "10"]), "pass"]
        legal, score = Rules(**rule).legal_bids(earlier), chance.randrange(25, 56)
        view = blank._replace(
            legal=sum(1 << auction.NAMES.index(bid) for bid in legal),
            scores=(score, 0),
            target=52,
            rules=TroikaOptions(**rule).in_force("match"),
        )
        assert undominated_bids(view._replace(position=2)) == view.legal
        assert auction.names(undominated_bids(view._replace(position=3))) == [
            bid for bid in legal if not is_overbid(Rules(**rule), [*earlier, bid], score, 52)
        ]


@pytest.mark.parametrize(("score", "bid"), [(0, "9"), (45, "7"), (50, "6")])
def test_without_overtricks_steady_bids_no_more_than_wins_the_match(score, bid):
    rule = {"overtricks": False, "no_trump": "off", "five_value": 2}
    after = "pass pass pass"
    assert bids("steady:boldness=9", STRONG, after, rule=rule, scores=(score, 0)) == bid


@pytest.mark.parametrize("skill", [0, 0.5, 1])
@pytest.mark.parametrize("preset", [None, "saskatchewan"])
def test_the_expert_makes_no_dominated_bid(preset, skill, logged):
    expert = f"expert:skill={skill}"
    settings = {"strategy": expert, "against": expert, "unit": "hand", "n": 2000, "jobs": 1}
    _, log = logged(game="troika", rules=preset, **settings)
    rules = Rules(**PRESETS.get(preset, {}))
    assert sum(line["bids"][3] != "pass" for line in log) > 50
    assert not any(is_overbid(rules, line["bids"], 0, rules.target) for line in log)


def test_the_expert_makes_the_lowest_bid_that_a_tactic_leaves_it(logged, tmp_path):
    (tmp_path / "jump.py").write_text(JUMPER)
    jumper = "jump.py:jumper:base=(expert:skill=0)"
    _, log = logged(game="troika", strategy=jumper, against=jumper, unit="hand", n=100, jobs=1)
    assert {line["bids"][3] for line in log} == {"9"}
