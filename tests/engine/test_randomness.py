"""The deal is uniform, and random play is what it claims to be."""

import itertools
from collections import Counter

import numpy as np
import pytest
from reference.treason import Hand, Rules
from reference.tricks import DECK
from scipy import stats

import simulator
from simulator import wrap
from simulator.engine import randomness
from simulator.engine.randomness import draw

UNLIKELY = 1e-4


def owners(log):
    """For each hand and card: the seat, or one more for the turned card, or two for face up."""
    players = len(log[0]["cards"])
    table = np.full((len(log), 52), players + 1)
    place = {card: number for number, card in enumerate(DECK)}
    for row, line in zip(table, log, strict=True):
        for seat, cards in enumerate([*line["cards"], [line["turned"]]]):
            row[[place[card] for card in cards]] = seat
    return table


def test_the_generator_is_splitmix64():
    # The published first outputs for the seed 1234567.
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [draw(1234567, number) % 2**64 for number in range(3)] == expected


def test_random_play_gives_the_known_figures():
    tables = simulator.run(strategy="random", against="random", n="20M").tables
    # The figures are good to 0.01 points. Three standard errors of this run add 0.03.
    assert tables["seats"]["tie_rate"][0] == pytest.approx(0.14915, abs=0.00035)
    assert list(tables["seats"]["win_rate"]) == pytest.approx([0.2839, 0.2834, 0.2835], abs=0.0004)


@pytest.mark.parametrize(("players", "size"), [(3, 17), (4, 12), (5, 6)])
def test_every_card_and_pair_of_cards_goes_everywhere_as_often_as_it_should(players, size, logged):
    _, log = logged(rule={"players": players, "hand_size": size}, n=25_000)
    table = owners(log)
    room = np.array([size] * players + [1, 51 - size * players])
    for card in table.T:
        seen = np.bincount(card, minlength=len(room))[room > 0]
        assert stats.chisquare(seen, room[room > 0] / 52 * len(log)).pvalue > UNLIKELY / 52
    together = (room * (room - 1)).sum() / (52 * 51)
    pairs = itertools.combinations(table.T, 2)
    scores = np.array([np.mean(first == second) - together for first, second in pairs])
    scores /= np.sqrt(together * (1 - together) / len(log))
    assert abs(scores).max() < 5.2
    assert scores.std() == pytest.approx(1, abs=0.08)


def test_trump_lengths_are_hypergeometric():
    n = 2_000_000
    table = simulator.run(n=n, strategy="whist").tables["by_trumps"].query("strategy == 'whist'")
    expected = stats.hypergeom(51, 12, 17).pmf(table["held"]) * 3 * n
    assert (abs(table["hands"] - expected) < 4.5 * np.sqrt(expected) + 1).all()


def test_deals_of_other_hands_indices_and_seeds_are_unrelated(logged):
    rule = {"hands_to_win": 2, "max_hands": 2}
    first, second = (owners(logged(unit="rubber", rule=rule, n=5000, seed=s)[1]) for s in (0, 1))
    by_chance = (3 * 17**2 + 1) / 52**2
    for a, b in [
        (first[::2], first[1::2]),
        (first[:-2], first[2:]),
        (first[1:-1:2], first[2::2]),
        (first, second),
        (first[2:], second[:-2]),
    ]:
        assert np.mean(a == b) == pytest.approx(by_chance, abs=0.004)


def test_a_redeal_changes_only_the_hands_that_turned_a_treason_card(logged):
    _, kept = logged(n=13_000)
    _, redealt = logged(n=13_000, rule="turned_treason=redeal")
    assert [a == b for a, b in zip(kept, redealt, strict=True)] == [
        line["turned"][0] != "Q" for line in kept
    ]
    turned = Counter(line["turned"] for line in redealt)
    assert len(turned) == 48
    assert stats.chisquare(list(turned.values())).pvalue > UNLIKELY


def test_a_deal_does_not_depend_on_who_plays_where_or_on_n(logged):
    _, alone = logged(strategy="random", against="random", n=300, unit="rubber")
    _, mixed = logged(strategy="kirby", against=["whist", "hearts"], n=200, unit="match")
    deals = cards_by_hand(alone + mixed)
    assert all(len(set(each)) == 1 for each in deals.values())
    assert len(deals[199, 1]) == 7


def cards_by_hand(log):
    deals = {}
    for line in log:
        deals.setdefault((line["index"], line["hand"]), []).append(str(line["cards"]))
    return deals


def test_random_takes_each_legal_card_as_often_as_the_next(logged):
    _, log = logged(strategy="random", against="random", n=2000)
    picks = {size: Counter() for size in range(1, 18)}
    for line in log:
        hand = Hand(Rules(), line["cards"], line["turned"], line["dealer"])
        for card in line["plays"]:
            picks[len(hand.legal)][hand.legal.index(card)] += 1
            hand.play(card)
    for size in range(2, 18):
        assert stats.chisquare([picks[size][each] for each in range(size)]).pvalue > UNLIKELY


def players_numbers(hands):
    """By hand and decision: `noise`, and then `random` as 32 bits."""
    streams = [randomness.stream_of("play", number, 0) for number in range(51)]
    keys = [randomness.players_key(randomness.hand_key(0, index, 0)) for index in range(hands)]
    pairs = np.array([[randomness.for_player(key, stream) for stream in streams] for key in keys])
    return np.hstack([pairs[..., 0], pairs[..., 1] * 2**32]).astype(np.int64)


def test_every_bit_of_the_players_numbers_is_fair_and_unrelated_to_the_others_in_its_hand():
    hands = 4000
    signs = (players_numbers(hands)[:, :, None] >> np.arange(32) & 1).reshape(hands, -1) * 2.0 - 1
    assert abs(signs.sum(axis=0)).max() < 4.8 * hands**0.5
    scores = (signs.T @ signs / hands**0.5)[np.triu_indices(signs.shape[1], 1)]
    assert abs(scores).max() < 6
    assert scores.std() == pytest.approx(1, abs=0.005)


def undo(word, counter):
    """The key that SplitMix64 gave this word from."""
    for shift, multiplier in (
        (31, randomness.SECOND_MULTIPLIER),
        (27, randomness.FIRST_MULTIPLIER),
        (30, 1),
    ):
        word %= 2**64
        word = (word ^ word >> shift ^ word >> 2 * shift) * pow(multiplier, -1, 2**64)
    return wrap(word - (counter + 1) * randomness.GAMMA)


def test_undoing_the_generator_does_not_lead_from_a_player_s_numbers_to_the_deal():
    hand_key, stream = randomness.hand_key(0, 7, 0), randomness.stream_of("play", 0, 0)
    assert undo(draw(hand_key, 5), 5) == hand_key
    key = randomness.players_key(hand_key)
    noise, fraction = randomness.for_player(key, stream)
    joined = noise << 32 | int(fraction * 2**32)
    counters = range(-4, 500)
    assert not {undo(joined, each) for each in counters} & {key, hand_key}
    assert hand_key not in {undo(key, each) for each in counters}
