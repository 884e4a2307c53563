"""The bidding card: how it is fitted, and that what is printed is what is measured."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from reading import assert_answers_first
from reference import card_reader
from reference.card_reader import Reader, plain

import simulator
from simulator import auction, cards, testing
from simulator.auction import PASS, bid
from simulator.catalog.troika.bids import advice, counts, fitting
from simulator.catalog.troika.bids.crib import sure_bid
from simulator.catalog.troika.bids.forcing import Turns
from simulator.catalog.troika.bids.lines import Evidence, rising_line
from simulator.dominance import undominated_bids
from simulator.games.troika.options import TroikaOptions
from simulator.running.executor import Executor
from simulator.studies.core.runner import play_all
from simulator.studies.core.setting import read

HOUSES = {
    "saskatchewan": {"rules": "saskatchewan"},
    "unusual": {
        "rule": ["kitty=true", "low_no_trump=above", "overtricks=false", "no_trump_multiplier=2"]
    },
}
PLACES = "first", "second", "third", "dealer"


@cache
def made(house):
    """Give the result of `bids`, and the team that its trial measured."""
    with mock.patch.object(advice, "follower", wraps=advice.follower) as follower:
        result = simulator.bids(n=20_000, **HOUSES[house])
    return result, advice.follower(*follower.call_args.args)


def person_with(page, seen):
    reader = Reader(page)

    def name_trumps(view):
        return cards.read_suit(card_reader.trumps(cards.names(view.hand)))

    @simulator.strategy("troika", "bid", compiled=False, trumps=name_trumps)
    def person(view):
        whose = "partner's" if view.high_bidder == 2 else "their"
        highest = f"{whose} {auction.names(view.high_bid)[0]}" if view.high_bid else "no bid yet"
        needs = {"we": view.target - view.scores[0], "they": view.target - view.scores[1]}
        said = zip(("left", "partner", "right"), view.bids[1:], strict=True)
        calls = {who: auction.names(call)[0] for who, call in said if call > PASS}

        def would_win(name):
            level = int(name.rstrip("NTL"))
            return level * (1 if name.isdigit() else view.rules.no_trump_multiplier) >= needs["we"]

        name = reader.call(
            cards.names(view.hand),
            PLACES[view.position],
            highest,
            lambda when: card_reader.holds(when, needs, calls),
            auction.names(view.legal),
            would_win,
        )
        (call,) = auction.read_bids(name, view.rules.bids)
        seen.append((name, bool(call & undominated_bids(view))))
        return call

    return person


@pytest.mark.parametrize(("house", "suffixes"), [("saskatchewan", 2), ("unusual", 3)])
def test_the_team_that_is_measured_does_just_what_the_printed_card_says(house, suffixes, logged):
    (result, team), seen, lines = made(house), [], []
    person = person_with(result.to_card(), seen)
    _, by_person = logged(game="troika", strategy=person, n=150, jobs=1, **HOUSES[house])
    setting = read(Executor(1), "troika", 150, **HOUSES[house])
    job = replace(setting.job(team, setting.players("steady")), logged=True)
    play_all([job], setting.executor, lambda text, _: lines.extend(text.splitlines()))

    def auctions(log):
        return [(hand["bids"], hand["trumps"]) for hand in log]

    assert auctions(map(json.loads, lines)) == auctions(by_person)
    assert all(is_undominated for _, is_undominated in seen)
    assert len({name.lstrip("0123456789") for name, _ in seen if name != "pass"}) == suffixes


@pytest.mark.parametrize("house", HOUSES)
def test_the_two_worked_hands_come_out_as_the_card_says(house):
    reader = Reader(made(house)[0].to_card())
    assert len(reader.examples) == 2
    for case, working in (map(plain, example) for example in reader.examples):
        hand, facts = case.rstrip(".").split(": ")
        place, highest, *conditions = facts.split(", ")
        totals = re.findall(r"([A-Z][a-z -]+) count (-?\d+) \(([^)]*)\)", working)
        assert totals
        for strain, total, parts in totals:
            assert reader.count(strain, hand.split(), conditions.__contains__) == int(total)
            assert sum(int(part.split()[-1]) for part in parts.split(", ")) == int(total)
        row = place, highest.removeprefix("over ")
        call = reader.read_off(hand.split(), *row, conditions.__contains__)
        assert re.search(rf": bid {call}[,.]", working)


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("before", ["", "pass", "pass pass"])
def test_four_aces_and_four_kings_is_no_pass(house, before):
    (link,) = made(house)[1].chains["bid"]

    @simulator.strategy("troika", "bid", compiled=False)
    def by_the_card(view):
        return link.function(view, *link.arguments)

    hand = "AC KC AD KD AH KH AS KS"
    assert testing.bids(by_the_card, hand, before, **HOUSES[house]) == "10NT"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, ["10NT"]),
        ({"five_value": 3}, ["8NT"]),
        ({"five_value": 50, "kaiser_bid": True}, ["11NT"]),
        ({"min_bid": 11}, []),
        ({"no_trump": "off"}, []),
    ],
)
def test_a_sure_hand_bids_what_eight_tricks_make(changes, expected):
    assert auction.names(sure_bid(TroikaOptions(**changes).in_force("match"))) == expected


def test_the_report_states_the_trial_and_saves_the_card_with_its_rules():
    result, _ = made("saskatchewan")
    assert_answers_first(result)
    assert_answers_first(made("unusual")[0])
    share = f"{result.tables['crib_trial']['win_share'][0]:.1%}"
    assert f"wins {share} of matches" in result.findings[1]
    page = result.save("r")
    text = Reader(Path("r/card.html").read_text("utf-8")).text
    assert 'href="card.html"' in page.read_text("utf-8")
    for words in (share, "Saskatchewan rules", "lowest bid is 7", "raises the target to 62"):
        assert words in text
    assert "house rules" in Reader(made("unusual")[0].to_card()).text

    too_few = simulator.bids(n=200, out="r")
    assert "too few deals" in " ".join(too_few.findings)
    assert too_few.tables["crib"].empty
    assert not Path("r/card.html").exists()
    with pytest.raises(ValueError, match="has no card"):
        too_few.to_card()


def test_somebody_else_s_card_is_not_replaced():
    Path("card.html").write_text("mine")
    with pytest.raises(simulator.BadInput, match=r"card\.html that simulate did not write"):
        simulator.bids(n=10, out=".")


def test_a_line_only_rises_and_only_where_it_pays():
    points = np.array([[5, 5, 0, 0, 0], [0, 6, 9, 3, 3], [0, 0, 0, 4, 2]])
    assert rising_line(points, 0) == [0, 1, 1, 1, 1]
    assert rising_line(points * [1, 1, 1, 2, 1], 0) == [0, 1, 1, 2, 2]
    assert rising_line(points * [1, 1, 1, 2, 1], 2) == [0, 1, 1, 1, 1]


def evidence(gains, turns):
    """Make a bid gain just so much in each column, with 6 points of luck either way."""
    columns = np.repeat(range(len(gains)), turns)
    luck = np.resize([6.0, -6.0], len(columns))
    worth = np.array([0 * luck, np.take(gains, columns) + luck])
    return Evidence(worth, worth[0], columns, len(gains))


@pytest.mark.parametrize(
    ("gains", "turns", "line", "close"),
    [
        ([-3, -1, 1, 3], 1000, "0011", "...."),
        ([-3, -0.1, 0.1, 3], 100_000, "0011", ".??."),  # The gaps are clear, but slight.
        ([-3, -1, 1, 3], 100, "0011", ".??."),
        ([-3, -3, -3, 1], 100, "0000", "...?"),  # The gain is 1.7 standard errors.
        ([-3, -3, -3, 30], 20, "0000", "...?"),
    ],
)
def test_a_bid_needs_evidence_and_a_close_call_is_marked(gains, turns, line, close):
    found = evidence(gains, turns)
    assert "".join(map(str, found.proven_line())) == line
    assert "".join(".?"[x] for x in found.close_calls(found.proven_line())) == close


def test_one_weight_makes_up_for_the_rounding_of_another():
    """Of two terms that nearly always go together, 0.6 and 0.7 make 1 and not 2."""
    weights = np.array([0.6, 0.7, 0])
    together = np.array([[1, 0.9, 0.9], [0.9, 1, 0.9], [0.9, 0.9, 1]])
    assert fitting._rounded(weights, together).tolist() == [0, 1, 0]
    assert fitting._rounded(weights, np.eye(3)).tolist() == [1, 1, 0]


def test_a_planted_count_is_found_and_a_worthless_strain_is_not_bid():
    rules, random = TroikaOptions().in_force("match"), np.random.default_rng(0)
    pack, size = np.array([*cards.each(cards.TROIKA_PACK)]), 60_000
    hands = random.permuted(np.tile(pack, (3000, 1)), axis=1)[:, :8].sum(axis=1).tolist()
    terms = np.array([counts.terms(hand, counts.scheme_for(rules)) for hand in hands], np.int8)
    terms = np.tile(terms.transpose(1, 2, 0), size // len(hands))
    conditions = (8 * (random.random(size) < 0.2)).astype(np.int16)  # They are near the target.
    planted = [2, 1, 0, -1, 1, 2, 0, 0, 3, -1, -1, 2]
    gain = planted @ terms[0] + 4 * (conditions != 0) - 10.5
    worth = np.array([0 * gain, gain, 0 * gain - 1]) + random.normal(0, 2, (3, size))
    zeros, calls = np.zeros(size, np.int64), [PASS, bid(7), bid(7, no_trump=True)]
    given = zeros, zeros, zeros, zeros, conditions, terms, np.ones((3, size), bool), worth, worth
    crib = fitting.fit(Turns(calls, size, *given), rules)
    assert crib.weights[0].tolist() == [*planted, 0, 0, 0, 4, *[0] * 9]
    assert (crib.lines, crib.strains) == ([0], [0])
    assert crib.calls[0, 0].tolist() == [bid(7) if n >= 11 else PASS for n in crib.counts(0)]
