"""A finished trick of Troika, as a trick rule sees it; and the points that a hand can come to."""

from itertools import product
from typing import NamedTuple

from simulator.auction import TOP_LEVEL
from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES
from simulator.engine import sight
from simulator.games.trick_rule import TrickForm
from simulator.games.troika.options import Rules
from simulator.games.troika.scoring import points_in
from simulator.games.troika.state import TRICKS, TroikaHand, ours_and_theirs

MOST = 50


class TroikaTrick(NamedTuple):
    """Pairs are the taker's team, then the other."""

    cards: int
    led: int
    winning: int
    trumps: int
    number: int
    declaring: bool
    points: tuple[int, int]
    usual: tuple[int, int]
    rules: Rules


def show(hand: TroikaHand, rules: Rules, number: int) -> TroikaTrick:
    ours, theirs = ours_and_theirs(hand.points, hand.taker)
    return TroikaTrick(
        cards=hand.table,
        led=hand.led,
        winning=sight.winning_card(hand.table, hand.led, hand.trumps),
        trumps=hand.trumps,
        number=number,
        declaring=(hand.taker ^ hand.declarer) & 1 == 0,
        points=(ours, theirs),
        usual=(ours + points_in(hand.table, rules), theirs),
        rules=rules,
    )


def keep(hand: TroikaHand, rules: Rules, place: int, points: int) -> None:
    for team in range(2):
        hand.points[team] = points if (hand.taker + place) & 1 == team else hand.points[team]


def possible_points(rules: Rules) -> list[int]:
    """That a team can take."""
    takings = product(range(TRICKS + 1), (0, rules.five_value), (0, rules.three_value))
    return list(range(-MOST, MOST + 1)) if rules.has_trick_rule else sorted(set(map(sum, takings)))


def largest_swing(rules: Rules) -> int:
    """No score for a hand, and no gap between the teams' scores for it, is larger."""
    return max(TOP_LEVEL, *map(abs, possible_points(rules))) * (rules.no_trump_multiplier + 1)


TRICK = TrickForm(
    lambda _: show,
    keep,
    -MOST,
    MOST,
    "return trick.usual",
    lambda _: FIVE_OF_HEARTS | THREE_OF_SPADES,
)
