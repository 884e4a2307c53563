"""What advice needs to know of Troika."""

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
from simulator.spelling import PASS_NAME
from simulator.studies.core.profile import AdviceProfile, Figures, HandFigure

SELDOM = 0.1  # A bid that stands less often than this is made for its effect on the auction.
SUCCESSES = {"we_make": "makes its contract", "they_fail": "defeats the contract"}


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


def _we_make(hands: Block[Any], seat: int, kind: str, tried: Words) -> tuple[Words, Words]:
    return hands["made"] * (hands["declarer"] % 2 == seat % 2), hands["live"]


def _they_fail(hands: Block[Any], seat: int, kind: str, tried: Words) -> tuple[Words, Words]:
    is_theirs = (hands["contract"] != 0) & (hands["declarer"] % 2 != seat % 2)
    return (1 - hands["made"]) * is_theirs, hands["live"]


def _reason(options: Mapping[str, Figures]) -> str:
    (_, best), (second_name, second), *_ = options.items()

    def against(key: str) -> str:
        return f", against {second[key]:.0%} for {second_name}" * (best[key] - second[key] >= 0.01)

    net, passing = best["net_points"], options.get(PASS_NAME, best)["net_points"]
    if best["stands"] >= SELDOM and best["made"] < 0.5 and net - passing >= 0.1:
        return (
            f"it is a sacrifice, made only {best['made']:.0%} of the time that it stands, but it "
            f"nets {net:+z.1f} points, against {passing:+z.1f} for a pass"
        )
    if best["stands"] >= SELDOM:
        made = f"{best['made']:.0%} of those hands{against('made')}"
        stands = f"{best['stands']:.0%} of the time{against('stands') * (not against('made'))}"
        return f"it wins the auction {stands}, and is made in {made}"
    if best["stands"] < SELDOM:  # It is NaN unless the best choice is a bid.
        return (
            f"it is usually outbid, and your side then makes a contract in {best['we_make']:.0%} "
            f"of hands and defeats one in {best['they_fail']:.0%}"
        )
    if second["stands"] >= SELDOM:
        return (
            f"the best bid, {second_name}, wins the auction {second['stands']:.0%} of the time, "
            f"and fails in {1 - second['made']:.0%} of those hands"
        )
    if against(key := max(SUCCESSES, key=lambda key: best[key] - second[key])):
        return f"your side then {SUCCESSES[key]} {best[key]:.0%} of the time{against(key)}"
    if net - (next_net := second["net_points"]) >= 0.1:
        return f"it nets {net:+z.1f} points, against {next_net:+z.1f} for {second_name}"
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
    taken=lambda _, state: ("Points taken", list(state.points)),
    key_cards=lambda _: COUNTERS,
    result=_result,
    reason=_reason,
    figures=(
        HandFigure(Column("net_points", "Net points", "number"), _net_points),
        HandFigure(Column("stands", "Bid stands", "percent"), _stands),
        HandFigure(Column("made", "Contract made", "percent"), _made),
        HandFigure(Column("we_make", "We make", "percent"), _we_make, is_shown=False),
        HandFigure(Column("they_fail", "They fail", "percent"), _they_fail, is_shown=False),
    ),
)
