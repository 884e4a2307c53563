"""A finished hand of Troika, as a hand rule sees it; and the scores that a hand can come to."""

from typing import NamedTuple

from simulator.auction import TOP_LEVEL, level_of
from simulator.cards import count
from simulator.engine import trace
from simulator.games.score_rules import ScoreForm
from simulator.games.troika.options import Rules
from simulator.games.troika.state import PARTNER, SEATS, TRICKS, TroikaState, ours_and_theirs
from simulator.games.troika.trick import possible_points

MOST = 100


class TroikaHand(NamedTuple):
    """Pairs are the declarers, then the defenders."""

    points: tuple[int, int]
    tricks: tuple[int, int]
    cards: tuple[int, int]
    contract: int
    bid: int
    made: bool
    trumps: int
    scores: tuple[int, int]
    usual: tuple[int, int]
    rules: Rules


def show(state: TroikaState, rules: Rules, _: int) -> TroikaHand:
    """Show the hand to a rule. The usual gains are already in the scores, so it takes them off."""
    declarer = state.declarer
    ours = trace.taken_by(state, declarer, TRICKS) | trace.taken_by(
        state, declarer ^ PARTNER, TRICKS
    )
    tricks = count(ours) // SEATS
    scores, usual = ours_and_theirs(state.scores, declarer), ours_and_theirs(state.gains, declarer)
    return TroikaHand(
        points=ours_and_theirs(state.points, declarer),
        tricks=(tricks, TRICKS - tricks),
        cards=(ours, state.played ^ ours),
        contract=level_of(state.contract),
        bid=state.contract,
        made=state.made != 0,
        trumps=state.trumps,
        scores=(scores[0] - usual[0], scores[1] - usual[1]),
        usual=usual,
        rules=rules,
    )


def keep(state: TroikaState, rules: Rules, place: int, gain: int) -> None:
    for team in range(2):
        change = gain - state.gains[team] if (state.declarer + place) & 1 == team else 0
        state.gains[team] += change
        state.scores[team] += change


def largest_swing(rules: Rules) -> int:
    """No score for a hand, and no gap between the teams' scores for it, is larger."""
    if rules.has_hand_rule:
        return 2 * MOST
    return max(TOP_LEVEL, *map(abs, possible_points(rules))) * (rules.no_trump_multiplier + 1)


HAND = ScoreForm("hand", lambda _: show, keep, -MOST, MOST, "the declarers'", "return hand.usual")
