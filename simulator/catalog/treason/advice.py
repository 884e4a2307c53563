"""What advice needs to know of Treason."""

from collections.abc import Mapping
from typing import Any

from simulator.compiler.lanes import Block, Words
from simulator.engine.seats import at_seat, unpack
from simulator.errors import BadInput
from simulator.games.board import Board
from simulator.games.position import Score
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.state import TreasonState
from simulator.reports import Column
from simulator.studies.core.profile import AdviceProfile, Figures, HandFigure
from simulator.studies.core.wording import listed


def _goal(options: TreasonOptions, state: TreasonState) -> str:
    is_level = len(set(_standing(options, state)[1])) == 1
    return "hand" if is_level and options.tricks_to_win == "none" else "rubber"


def _score(options: TreasonOptions, scores: list[int], raised: bool) -> Score:
    rules, top = options.in_force("rubber"), max(scores)
    if raised:
        raise BadInput("Treason has no target to raise. Leave out --raised.")
    if rules.tricks_to_win and (top < rules.tricks_to_win or scores.count(top) > 1):
        return {"rubber_tricks": scores, "rubber_hands": int(any(scores))}
    if rules.tricks_to_win:
        raise BadInput(f"With {top} tricks the rubber is won: it takes {rules.tricks_to_win}.")
    if min(scores) < 0 or top >= rules.hands_to_win:
        raise BadInput(
            f"The score is the hands that each has won, from 0 to {rules.hands_to_win - 1}: "
            f"it takes {rules.hands_to_win} to win the rubber."
        )
    return {"hands_won": scores}


def _standing(options: TreasonOptions, state: TreasonState) -> tuple[str, list[int]]:
    if options.tricks_to_win == "none":
        return "Hands won", [at_seat(state.hands_won, seat) for seat in range(options.players)]
    return "Tricks in the rubber", list(state.rubber_tricks[: options.players])


def _taken(options: TreasonOptions, state: TreasonState) -> tuple[str, list[int]]:
    return "Tricks", [at_seat(state.tricks, seat) for seat in range(options.players)]


def _key_cards(options: TreasonOptions) -> int:
    return options.in_force("hand").treason_cards


def _result(board: Board, names: list[str]) -> tuple[str, dict[str, list[int]]]:
    end, seats, numbers = board.state, range(len(names)), {}
    if "hand_rule" in board.position.options.own_rules:
        numbers["Scored"] = [end.hand_scores[seat] for seat in seats]
    if board.position.unit == "match":
        numbers["Rubbers won"] = [at_seat(end.rubbers_won, seat) for seat in seats]
    winners = [names[seat] for seat in seats if at_seat(end.winners, seat)]
    return f"won by {listed(winners)}" if winners else "a tie", numbers


def _tricks(hands: Block[Any], seat: int, kind: str, tried: Words) -> tuple[Words, Words]:
    return unpack(hands["tricks"], seat + 1)[:, seat], hands["live"]


def _tied(hands: Block[Any], seat: int, kind: str, tried: Words) -> tuple[Words, Words]:
    return 1 * (hands["winners"] == 0), hands["live"]


def _reason(options: Mapping[str, Figures]) -> str:
    (_, best), (second_name, second), *_ = options.items()
    if best["tricks"] - second["tricks"] >= 0.1:
        otherwise = f"{second['tricks']:.1f} for {second_name}"
        return f"you then end with {best['tricks']:.1f} tricks on average, against {otherwise}"
    if best["tied"] - second["tied"] >= 0.01:
        otherwise = f"{second['tied']:.0%} for {second_name}"
        return f"the hand is then tied {best['tied']:.0%} of the time, against {otherwise}"
    return ""


ADVICE = AdviceProfile(
    goal=_goal,
    score=_score,
    standing=_standing,
    taken=_taken,
    key_cards=_key_cards,
    result=_result,
    reason=_reason,
    figures=(
        HandFigure(Column("tricks", "Your tricks", "number"), _tricks),
        HandFigure(Column("tied", "Hand tied", "percent"), _tied),
    ),
)
