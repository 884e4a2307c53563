"""The engine against the naive reference: every card, every score and every figure reported."""

import itertools
import random
from collections import Counter, defaultdict
from functools import partial
from statistics import mean

import pytest
from reference import own_rules
from reference import treason_players as naive
from reference.treason import Hand, Rules, most, play_rubber
from reference.tricks import DECK, as_logged, suit

PLAYERS = {
    "random": None,
    "whist": naive.whist,
    "hearts": naive.hearts,
    "steady": naive.steady,
    "steady:protect=1": partial(naive.steady, protect=1),
    "kirby": naive.with_tactic(naive.kirby, naive.steady),
    "retter": naive.with_tactic(naive.retter, naive.steady),
    "kirby:base=whist,until=12,risk=0": naive.with_tactic(naive.kirby, naive.whist, 12, risk=0),
    "retter:base=hearts,mode=forbid": naive.with_tactic(naive.retter, naive.hearts, mode="forbid"),
    "retter:base=(kirby:until=9),until=3": naive.with_tactic(
        naive.retter, naive.with_tactic(naive.kirby, naive.steady, 9), 3
    ),
}


def random_rules(chance):
    players = chance.choice([2, 3, 3, 4, 5])
    size = chance.choice([min(51 // players, 17), chance.randint(1, min(51 // players, 17))])
    return {
        "players": players,
        "hand_size": size,
        "leftover": chance.choice(["face_up", "face_down"]),
        "dealer_swaps": chance.random() < 0.4,
        "pass_cards": min(chance.choice([0, 0, 1, 2, 3]), size),
        "must_trump": chance.random() < 0.4,
        "tricks_to_win": chance.choice([None, None, 1, 12]),
        "treason_cards": chance.choice(["Q", "Q", "J", "Q+K", "QS+QH", "2C", "A+T+3D"]),
        "penalty": chance.choice(["all", "half", 0, 1, 3]),
        "treason_trick_counts": chance.random() < 0.5,
        "trumps": chance.choice(["turned", "turned", "none"]),
        "turned_treason": chance.choice(["keep", "redeal"]),
        **own_rules.at_random(chance, own_rules.TREASON),
        "ties": chance.choice(["void", "shared", "last_trick"]),
        "hands_to_win": chance.randint(1, 3),
        "rubbers": chance.randint(1, 3),
        "max_hands": chance.choice([200, 200, 1, 2, 4]),
    }


def replay(rules, line):
    dealt = [card for cards in line["cards"] for card in cards]
    assert [len(cards) for cards in line["cards"]] == [rules.hand_size] * rules.players
    assert len({*dealt, line["turned"]} & {*DECK}) == len(dealt) + 1
    assert not (rules.turned_treason == "redeal" and rules.is_treason(line["turned"]))
    assert line["dealer"] == (line["hand"] - 1) % rules.players
    logged = as_logged(line)

    def give(hand, seat, legal, *_):
        """The log has a player's cards in order of rank, and not as they were chosen."""
        name, card = line["strategies"][seat], logged()
        style = next((x for x in ("whist", "hearts") if x in name), "steady")
        return card if name == "random" else getattr(naive, f"{style}_gives")(hand, seat, legal)

    hand = Hand(rules, line["cards"], line["turned"], line["dealer"], give)
    assert line.get("exchanges", []) == hand.log
    for card in line["plays"]:
        if player := PLAYERS[line["strategies"][hand.seat]]:
            assert card == player(hand, hand.legal)
        hand.play(card)
    assert not any(hand.held)
    assert (line["trumps"], line["points"]) == (hand.trumps, hand.tricks)
    assert line.get("hand_scores") == (hand.scores if rules.hand_rule else None)
    return hand


def replay_contest(rules, unit, lines):
    """Those who share the contest, and for each rubber whether it was stopped."""
    assert [line["hand"] for line in lines] == list(range(len(lines)))
    if unit == "hand":
        (line,) = lines
        return replay(rules, line).winners or range(rules.players), []
    waiting, stops, rubbers_won = iter(lines), [], [0] * rules.players

    def next_hand(*_):
        line = next(waiting)
        assert line.get("rubber") == (len(stops) if unit == "match" else None)
        return replay(rules, line)

    for _ in range(rules.rubbers if unit == "match" else 1):
        winners, stopped = play_rubber(rules, next_hand)
        stops.append(stopped)
        for seat in winners:
            rubbers_won[seat] += 1
    assert next(waiting, None) is None
    return most(rubbers_won), stops


def share(seat, sharers):
    return (seat in sharers) / len(sharers)


@pytest.mark.parametrize("seed", range(48))
def test_contests_agree_with_the_reference(seed, logged):
    chance = random.Random(seed)
    options, unit = random_rules(chance), ["hand", "rubber", "match"][seed % 3]
    rules = Rules(**own_rules.naive(options))
    strategy, *against = chance.choices(list(PLAYERS), k=3 if rules.players == 3 else 2)
    n = {"hand": 50, "rubber": 12, "match": 6}[unit]
    result, log = logged(
        strategy=strategy, against=against, rule=options, unit=unit, n=n, seed=seed
    )

    lineup = [strategy, *against * ((rules.players - 1) // len(against))]
    seatings = set(itertools.permutations(lineup))
    contests = [
        list(lines) for _, lines in itertools.groupby(log, lambda x: (x["index"], x["seating"]))
    ]
    order = [(lines[0]["index"], lines[0]["seating"]) for lines in contests]
    assert order == list(itertools.product(range(n), range(len(seatings))))
    assert {tuple(line["strategies"]) for line in log} == seatings
    assert f", {len(log):,} hands in all" in result.content.setup["Played"]
    # A tactic's base also plays alone, and those hands are not logged.
    assert (result.hands == len(log)) == ("tactic_effect" not in result.tables)

    outcomes, stops = defaultdict(list), []
    for lines in contests:
        sharers, stopped = replay_contest(rules, unit, lines)
        stops += stopped
        for seat, name in enumerate(lines[0]["strategies"]):
            outcome = (list(sharers) == [seat], len(sharers) > 1, share(seat, sharers))
            outcomes[name].append(outcome)
            outcomes[seat].append(outcome)
    for table, key in ("strategies", "strategy"), ("seats", "seat"):
        for row in result.tables[table].to_dict("records"):
            expected = [mean(each) for each in zip(*outcomes.pop(row[key]), strict=True)]
            assert [row["win_rate"], row["tie_rate"], row["win_share"]] == pytest.approx(expected)
    assert not outcomes
    if unit != "hand":
        length = result.tables["length"].iloc[0]
        assert (length["rubbers"], length["stopped"]) == (len(stops), sum(stops))
        assert length["hands"] == pytest.approx(len(log) / len(contests))


@pytest.mark.parametrize("seed", range(12))
def test_the_tables_about_hands_agree_with_the_reference(seed, logged):
    options = random_rules(random.Random(seed)) if seed else {"hand_size": 17}
    rules, unit = Rules(**own_rules.naive(options)), ["hand", "rubber"][seed % 2]
    result, log = logged(strategy="kirby", against="random", rule=options, unit=unit, n=40)

    shares, tricks, falls = defaultdict(list), Counter(), Counter()
    for line in log:
        hand, names = replay(rules, line), line["strategies"]
        sharers = hand.winners or range(rules.players)
        for seat, cards in enumerate(line["cards"]):
            held = {
                "by_aces_and_kings": sum(card[0] in "AK" for card in cards),
                "by_queens": sum(map(rules.is_treason, cards)),
            }
            if hand.trumps:
                held["by_trumps"] = sum(suit(card) == hand.trumps for card in cards)
            for table, number in held.items():
                shares[table, names[seat], number].append(share(seat, sharers))
            tricks[names[seat], hand.tricks[seat]] += 1
        for turn, (seat, card) in enumerate(hand.history):
            falls[names[seat], turn // rules.players + 1] += rules.is_treason(card)

    tables = result.tables
    reported = {
        (name, row.strategy, row.held): (row.hands, pytest.approx(row.win_share))
        for name in tables
        if name.startswith("by_")
        for row in tables[name].itertuples()
    }
    assert reported == {key: (len(each), mean(each)) for key, each in shares.items()}
    rows = tables["final_tricks"].itertuples()
    assert Counter({(row.strategy, row.tricks): row.hands for row in rows}) == tricks
    rows = tables["queen_falls"].itertuples()
    assert Counter({(row.strategy, row.trick): row.cards for row in rows}) == falls


@pytest.mark.parametrize(
    ("rules", "held", "left"),
    [
        ({}, 5, 0),
        ({"treason_trick_counts": True}, 5, 1),
        ({"penalty": "half"}, 5, 2),
        ({"penalty": "half", "treason_trick_counts": True}, 5, 3),
        ({"penalty": 3}, 5, 2),
        ({"penalty": 3}, 2, 0),
        ({"penalty": 3, "treason_trick_counts": True}, 2, 1),
    ],
)
def test_the_reference_s_penalties_are_those_worked_on_paper(rules, held, left):
    hand = Hand(Rules(**rules), [["AS"], ["QS"], ["QH"]], turned="2C", dealer=2)
    hand.tricks = [held, 4, 1]
    for card in "AS", "QS", "QH":
        hand.play(card)
    assert hand.tricks == [left, 4, 1]
