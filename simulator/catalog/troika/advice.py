"""What advice needs to know of Troika."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from simulator import auction
from simulator.auction import PASS
from simulator.compiler.lanes import Block, Words
from simulator.errors import BadInput
from simulator.games.board import Board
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


def _reason(best: Mapping[str, float], second: Mapping[str, float], second_name: str) -> str:
    def prospects(bid: Mapping[str, float]) -> str:
        if not bid["stands"]:
            return "is always outbid"
        if bid["stands"] == 1:
            return f"is made {bid['made']:.0%} of the time"
        stands = f"wins the auction {bid['stands']:.0%} of the time"
        return f"{stands}, and is made in {bid['made']:.0%} of those hands"

    if not math.isnan(best["stands"]):
        return f"it {prospects(best)}"
    if not math.isnan(second["stands"]):
        return f"the best bid, {second_name}, {prospects(second)}"
    made, net = ((best[key], second[key]) for key in ("made", "net_points"))
    if abs(made[0] - made[1]) >= 0.01:
        otherwise = f"{made[1]:.0%} after {second_name}"
        return f"the contract is then made {made[0]:.0%} of the time, against {otherwise}"
    if net[0] - net[1] >= 0.1:
        return f"it nets {net[0]:+z.1f} points, against {net[1]:+z.1f} for {second_name}"
    return ""


def _result(board: Board, names: list[str]) -> tuple[str, dict[str, list[int]]]:
    end = board.state
    if not end.contract:
        return "passed out", {}
    contract = f"{auction.names(end.contract)[0]}, by {names[end.declarer]}"
    return f"{contract}, {'is made' if end.made else 'fails'}", {"Scored": list(end.gains)}


ADVICE = AdviceProfile(
    goal=lambda *_: "match",
    score=_score,
    standing=_standing,
    taken=lambda _, state: ("Points", list(state.points)),
    key_cards=lambda _: COUNTERS,
    result=_result,
    reason=_reason,
    figures=(
        HandFigure(Column("net_points", "Net points", "number"), _net_points),
        HandFigure(Column("stands", "Bid stands", "percent"), _stands),
        HandFigure(Column("made", "Contract made", "percent"), _made),
    ),
)
