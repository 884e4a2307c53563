"""Troika against the naive reference: every bid, card and score, and every figure reported."""

import itertools
import random
from collections import Counter, defaultdict
from statistics import mean

import pytest
from reference import own_rules, troika_players
from reference.tricks import as_logged
from reference.troika import Hand, Match, Rules, is_misdeal, level

import simulator
from simulator import strategy
from simulator.auction import PASS, bid, up_to
from simulator.cards import any_card, highest


@strategy("troika", "bid")
def erratic(view):
    """Mostly passes or low bids, but now and then anything that is legal."""
    modest = view.legal & (PASS | up_to(7)) if view.random < 0.8 else 0
    return (
        PASS
        if view.legal & PASS and view.random < 0.5
        else any_card(modest or view.legal, view.noise)
    )


def random_rules(chance):
    dealer, target = (
        chance.choice(["may_equal", "must_beat", "must_bid"]),
        chance.choice([52, 20, 5]),
    )
    no_trump = chance.choice(["outranks", "outranks", "equal", "off"])
    return {
        **own_rules.at_random(chance, own_rules.TROIKA),
        "low_no_trump": chance.choice(["off", "above", "below"][: 2 if no_trump == "equal" else 3]),
        "low_counters": chance.choice(["natural", "weakest"]),
        "kaiser_bid": no_trump != "off" and chance.random() < 0.4,
        "min_bid": chance.choice([6, 6, 5, 7, 1, 12]),
        "dealer": dealer,
        "all_pass": chance.choice(["dealer_bids", "pass_out"][: 1 if dealer == "must_bid" else 2]),
        "no_trump": no_trump,
        "no_trump_multiplier": chance.choice([1, 2]),
        "five_value": chance.choice([5, 5, 0, 9, -2]),
        "three_value": chance.choice([-3, -3, -8, 2]),
        "overtricks": chance.random() < 0.7,
        "defenders_score": chance.random() < 0.7,
        "defender_cap": chance.choice([None, target * 3 // 4, 0]),
        "target": target,
        "target_after_no_trump": chance.choice([None, target + 10]),
        "bid_to_win": chance.random() < 0.3,
        "losing_score": chance.choice([None, -20, -2]),
        "misdeal": chance.random() < 0.5,
        "max_hands": chance.choice([30, 30, 10, 2]),
        "must_trump": chance.random() < 0.4,
        "pass_cards": chance.choice([0, 0, 1, 2, 3]),
        "kitty": chance.random() < 0.4,
    }


def replay(rules, line):
    dealt = [card for cards in (*line["cards"], line.get("kitty", [])) for card in cards]
    assert sorted(dealt) == sorted(rules.pack)
    assert [len(cards) for cards in line["cards"]] == [8] * 4
    assert line["dealer"] == (line["hand"] - 1) % 4
    assert line["strategies"][:2] == line["strategies"][2:]
    hand = Hand(rules, line["cards"], line["dealer"], line["bids"], line["trumps"], as_logged(line))
    assert line.get("exchanges", []) == hand.log
    assert len(line["plays"]) == (32 if hand.contract else 0)
    for card in line["plays"]:
        if line["strategies"][hand.seat] != "random":
            assert card == troika_players.steady(hand)
        hand.play(card)
    assert (line["declarer"], line["points"]) == (hand.declarer, hand.points)
    return hand


def play_study(logged, seed, study):
    chance = random.Random(seed)
    options, unit = random_rules(chance), "match" if seed % 4 else "hand"
    players = chance.choices([erratic, erratic, "random", "steady", "bold"], k=2)
    n = 12 if unit == "match" else 100
    settings = {"strategy": players[0], "against": players[1], "rule": options, "unit": unit}
    result, log = logged(study, game="troika", **settings, n=n, seed=seed)
    assert result.tables["auctions"]["hands"][0] == len(log)
    assert (result.hands == len(log)) == (study is simulator.run)  # The other plays an experiment.

    rules, matches, contracts = Rules(**own_rules.naive(options)), [], []
    for _, lines in itertools.groupby(log, lambda line: (line["index"], line["seating"])):
        match = Match(rules)
        for number, line in enumerate(lines):
            hand = replay(rules, line)
            gains = match.score(hand)
            assert (line["hand"], line["scores"]) == (number, match.scores)
            if gains:
                contracts.append((line, hand, gains))
        matches.append((line["strategies"], match))
    assert len(matches) == n * len(set(players))
    return unit, result, matches, contracts


@pytest.mark.parametrize("seed", range(60))
def test_matches_agree_with_the_reference(seed, logged):
    unit, result, matches, contracts = play_study(logged, seed, simulator.run)
    outcomes, tables = defaultdict(list), result.tables
    for names, match in matches:
        winners = match.winners if unit == "match" or match.was_kaiser else match.leaders
        for team in 0, 1:
            outcome = winners == [team], len(winners) > 1, (team in winners) / len(winners)
            outcomes[names[team]].append(outcome)
            outcomes[team].append(outcome)
    for table, key in ("strategies", "strategy"), ("seats", "seat"):
        for row in tables[table].to_dict("records"):
            expected = [mean(each) for each in zip(*outcomes.pop(row[key]), strict=True)]
            assert [row["win_rate"], row["tie_rate"], row["win_share"]] == pytest.approx(expected)
    assert not outcomes
    assert tables["auctions"]["passed_out"][0] == result.hands - len(contracts)
    if unit == "match":
        assert tables["length"]["stopped"][0] == sum(match.stopped for _, match in matches)
        lengths = {row.hands: row.matches for row in tables["lengths"].itertuples()}
        assert Counter(lengths) == Counter(match.hands for _, match in matches)


@pytest.mark.parametrize("seed", range(100, 112))
def test_the_bidding_study_agrees_with_the_reference(seed, logged):
    _, result, _, contracts = play_study(logged, seed, simulator.bids)
    groups, taken = defaultdict(list), Counter()
    for line, hand, (ours, theirs) in contracts:
        name, cards = line["strategies"][hand.declarer], hand.played_from
        own, partners = cards[hand.declarer], cards[(hand.declarer + 2) % 4]
        circumstances = {
            "seat": ["dealer", "first", "second", "third"][(hand.declarer - line["dealer"]) % 4],
            "manner": hand.manner,
        }
        for key, card in ("five", "5H"), ("three", "3S"):
            circumstances[key] = (
                "declarer" if card in own else "partner" if card in partners else "defender"
            )
        if hand.trumps:
            circumstances["trump_length"] = sum(map(hand.is_trump, own))
        keys = [
            ("contracts", name),
            ("bids", name, hand.contract),
            ("by_level", name, level(hand.contract)),
            ("by_strain", name, "suit" if hand.trumps else "low " * hand.is_low + "no-trump"),
            *(
                (f"by_{key}", name, bid, value)
                for key, value in circumstances.items()
                for bid in ("all", hand.contract)
            ),
        ]
        for key in keys:
            groups[key].append((hand.made, ours, ours - theirs))
        taken[name, hand.contract, hand.points[hand.declarer % 2]] += 1

    reported = {}
    for name, table in result.tables.items():
        if "success_rate" in table:
            labels = list(table.columns[: list(table.columns).index("contracts")])
            for row in table.query("contracts > 0").to_dict("records"):
                figures = [
                    row[key] for key in ("contracts", "success_rate", "points", "net_points")
                ]
                reported[name, *(row[label] for label in labels)] = pytest.approx(figures)
    assert reported == {
        key: [len(each), *map(mean, zip(*each, strict=True))] for key, each in groups.items()
    }
    rows = result.tables["points_taken"].itertuples()
    assert {(row.strategy, row.bid, row.points): row.contracts for row in rows} == taken


def test_a_bid_of_8_is_never_made_without_taking_5h(logged):
    _, log = logged(game="troika", strategy="bold", against="random", unit="hand", n=1500)
    without = []
    for line in log:
        hand = Hand(Rules(), line["cards"], line["dealer"], line["bids"], line["trumps"])
        for card in line["plays"]:
            hand.play(card)
        assert sum(line["points"]) == 10
        without.append(line["points"][1 - hand.takers[line["plays"].index("5H") // 4] % 2])
    assert (min(without), max(without)) == (-2, 7)


def test_misdeals_are_as_rare_as_they_should_be_and_only_they_are_dealt_again(logged):
    settings = {"game": "troika", "strategy": "random", "against": "random", "unit": "hand"}
    _, plain = logged(**settings, n=50_000)
    _, mended = logged(**settings, n=50_000, rule="misdeal=true")
    misdeals = [is_misdeal(line["cards"]) for line in plain]
    assert sum(misdeals) == pytest.approx(57, abs=25)
    assert [a != b for a, b in zip(plain, mended, strict=True)] == misdeals
    assert not any(is_misdeal(line["cards"]) for line in mended)
    places = Counter(
        (seat, c) for x in plain for seat, cards in enumerate(x["cards"]) for c in cards
    )
    assert list(places.values()) == pytest.approx([12_500] * 128, abs=430)


@pytest.mark.parametrize("rules", [None, "kaiser"])
def test_a_team_that_stalls_by_bidding_12nt_loses(rules):
    @strategy("troika", "bid")
    def stall(view):
        return highest(view.legal & (bid(12, True) | PASS))

    tables = simulator.run("troika", stall, n=500, rules=rules).tables
    assert tables["strategies"]["win_rate"][1] > 0.995
    # Under the defenders' cap the other team often cannot go out, and the limit on hands decides.
    assert (tables["length"]["stopped"][0] > 0) == (rules == "kaiser")


def test_random_passes_or_bids_the_least_at_even_odds(logged):
    _, log = logged(game="troika", strategy="random", against="random", unit="hand", n=8000)
    auctions = Counter(" ".join(line["bids"][:2]) for line in log)
    assert dict(auctions) == pytest.approx(
        dict.fromkeys(["pass pass", "pass 6", "6 pass", "6 6NT"], 2000), abs=150
    )
    suits = Counter(line["trumps"] for line in log if line["trumps"])
    assert list(suits.values()) == pytest.approx([suits.total() / 4] * 4, rel=0.1)
