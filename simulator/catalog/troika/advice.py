"""What advice needs to know of Troika."""

from typing import Any

import numpy as np

from simulator.auction import PASS
from simulator.compiler.lanes import Block, Words
from simulator.errors import BadInput
from simulator.games.position import Score
from simulator.games.troika.bidding import BID
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import COUNTERS, TroikaState
from simulator.reports import Column
from simulator.studies.core.profile import AdviceProfile, HandFigure


def _score(options: TroikaOptions, scores: list[int], raised: bool) -> Score:
    rules = options.in_force("match")
    if raised and not rules.target_rise:
        raise BadInput("Under these rules the target never rises. Leave out --raised.")
    rise = rules.target_rise if raised else 0
    if max(scores) >= rules.target + rise and not rules.bid_to_win:
        hint = " If no-trump has raised that, add --raised." if rules.target_rise > rise else ""
        raise BadInput(f"At {max(scores)} the match is won: it is to {rules.target + rise}.{hint}")
    if min(scores) <= rules.losing_score:
        raise BadInput(f"At {min(scores)} the match is lost: losing_score is {rules.losing_score}.")
    return {"scores": scores, "rise": rise}


def _standing(options: TroikaOptions, state: TroikaState) -> tuple[str, list[int]]:
    return f"Score (to {options.target + state.rise})", list(state.scores)


def _net_points(hands: Block[Any], seat: int, kind: str, tried: Words) -> tuple[Words, Words]:
    return hands["gains"][:, seat & 1] - hands["gains"][:, ~seat & 1], hands["live"]


def _stands(hands: Block[Any], seat: int, kind: str, tried: Words) -> tuple[Words, Words]:
    stands = (hands["contract"] == tried) & (hands["declarer"] == seat)
    return 1 * stands, (kind == BID.name) * (tried != PASS) * 1


def _made(hands: Block[Any], seat: int, kind: str, tried: Words) -> tuple[Words, Words]:
    stands, is_bid = _stands(hands, seat, kind, tried)
    return hands["made"], np.where(is_bid, stands, hands["contract"] != 0)


ADVICE = AdviceProfile(
    goal=lambda *_: "match",
    score=_score,
    standing=_standing,
    taken=lambda _, state: ("Points", list(state.points)),
    key_cards=lambda _: COUNTERS,
    figures=(
        HandFigure(Column("net_points", "Net points", "number"), _net_points),
        HandFigure(Column("stands", "Bid stands", "percent"), _stands),
        HandFigure(Column("made", "Contract made", "percent"), _made),
    ),
)
