"""How each game is practised."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import LANES
from simulator.compiler.program import Step, step
from simulator.engine.state import Hand
from simulator.learning import rewards
from simulator.learning.network import Sense
from simulator.learning.practice import Pupil
from simulator.learning.senses import treason, troika


class Subject(NamedTuple):
    """One kind of decision."""

    sense: Sense
    heat: Callable[[Hand], float]
    doubt: tuple[float, float]  # The reward that is worth a logit, at the start and at the end.


class School(NamedTuple):
    unit: str
    subjects: dict[str, Subject]  # In the order of their tables.
    reward: Callable[[Any, Pupil], Step]  # From the rules, and a network for its own use.
    judge_rows: int  # Of that network.
    hands: int  # The usual budget.


def warm(hand: Hand) -> float:
    return 1.0


def one_bidder(hand: Hand) -> float:
    """One seat experiments while the others bid their best, so that it learns against real bids.

    In a tenth of hands it bids almost anything, so that no kind of contract goes unpractised.
    """
    dice = shift_right(hand.key, 40)
    return 0.0 if dice & 3 != hand.seat else 8.0 if dice >> 2 & 255 < 25 else 1.5


def _treason_reward(rules: Any, _: Pupil) -> Step:
    return step(rewards.reward_win_share, rules.players)


def _troika_reward(rules: Any, judge: Pupil) -> Step:
    return step(rewards.reward_match_odds, rules, judge, np.zeros(LANES, np.int64))


SCHOOLS = {
    "treason": School(
        "hand", {"play": Subject(treason.PLAY, warm, (0.03, 0.008))}, _treason_reward, 0, 8_000_000
    ),
    "troika": School(
        "match",
        {
            "bid": Subject(troika.BID, one_bidder, (0.03, 0.03)),
            "trumps": Subject(troika.TRUMPS, warm, (0.03, 0.015)),
            "play": Subject(troika.PLAY, warm, (0.02, 0.004)),
        },
        _troika_reward,
        sum(rewards.STANDING_SIZES),
        12_000_000,
    ),
}
_MARKED_PLAY = {"treason": treason.MARKED_PLAY, "troika": troika.MARKED_PLAY}


def school_for(game: str, marked: int) -> School:
    school = SCHOOLS[game]
    play = school.subjects["play"]._replace(sense=_MARKED_PLAY[game])
    return school._replace(subjects=school.subjects | {"play": play}) if marked else school
