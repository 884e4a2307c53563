"""A finished trick of Troika, as a trick rule sees it; and the points that a hand can come to."""

from itertools import product
from typing import NamedTuple

from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES
from simulator.engine import trace, visible
from simulator.engine.seats import BySeat
from simulator.games.score_rules import ScoreForm
from simulator.games.troika.options import Rules
from simulator.games.troika.scoring import points_in
from simulator.games.troika.state import SEATS, TRICKS, TroikaState, ours_and_theirs

MOST = 50


class TroikaTrick(NamedTuple):
    """Pairs are the taker's team, then the other. `plays` runs clockwise from the taker."""

    cards: int
    led: int
    winning: int
    plays: BySeat
    leader: int
    trumps: int
    low: int
    number: int
    declaring: bool
    points: tuple[int, int]
    usual: tuple[int, int]
    rules: Rules


def show(state: TroikaState, rules: Rules, number: int) -> TroikaTrick:
    ours, theirs = ours_and_theirs(state.points, state.taker)
    return TroikaTrick(
        cards=state.table,
        led=state.led,
        winning=visible.winning_card(state.table, state.led, state.trumps, state.low),
        plays=visible.trick_from_taker(state, SEATS)[:4],
        leader=(trace.leader_of(state, number) - state.taker) & 3,
        low=state.low,
        trumps=state.trumps,
        number=number,
        declaring=(state.taker ^ state.declarer) & 1 == 0,
        points=(ours, theirs),
        usual=(ours + points_in(state.table, rules), theirs),
        rules=rules,
    )


def keep(state: TroikaState, rules: Rules, place: int, points: int) -> None:
    for team in range(2):
        state.points[team] = points if (state.taker + place) & 1 == team else state.points[team]


def possible_points(rules: Rules) -> list[int]:
    """List every number of points that a team can take."""
    takings = product(range(TRICKS + 1), (0, rules.five_value), (0, rules.three_value))
    return list(range(-MOST, MOST + 1)) if rules.has_trick_rule else sorted(set(map(sum, takings)))


TRICK = ScoreForm(
    "trick",
    lambda _: show,
    keep,
    -MOST,
    MOST,
    "the taker's",
    "return trick.usual",
    lambda _: FIVE_OF_HEARTS | THREE_OF_SPADES,
    lambda rules: rules.low_cards,
)
