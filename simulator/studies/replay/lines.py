"""Reads the lines of a log, and plays them again on a board."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from simulator import cards
from simulator.engine.decision import GIVE, PLAY
from simulator.errors import BadInput
from simulator.games.board import Board
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.games.position import Position, Score, as_set
from simulator.studies.replay.narration import Replayed

Line = dict[str, Any]
Contest = list[Line]  # The hands of one deal, rubber or match, in one seating.

SAMPLED_HANDS = 60  # So many hands from the start of a log tell which rules it had.
_PLACE = re.compile(r'"index": *(\d+)')
_FIELDS = {"index": int, "seating": int, "hand": int, "strategies": list, "cards": list}


def read_log(path: Path, index: int | None, seating: int) -> tuple[Contest, list[Contest]]:
    """Read the contest that is asked for, by default the first, and a sample from the start."""
    opener: Any = gzip.open if path.suffix == ".gz" else open
    sample, found = list[Line](), list[Line]()
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, text in enumerate(file, start=1):
                place = _PLACE.search(text)
                index = int(place[1]) if place and index is None else index
                is_wanted = place is not None and int(place[1]) == index
                if text.strip() and (is_wanted or len(sample) < SAMPLED_HANDS):
                    line = _parse(text, f"Line {number} of {path}")
                    sample += [line] if len(sample) < SAMPLED_HANDS else []
                    found += [line] if is_wanted else []
                elif found and text.strip():
                    break
    except (OSError, EOFError, UnicodeDecodeError) as error:
        reason = getattr(error, "strerror", None) or "it is not a log, in UTF-8"
        raise BadInput(f"Cannot read the log in {path}: {reason}.") from None
    if not found:
        raise BadInput(f"{path} has no deal {index}." if sample else f"{path} has no hands.")
    if not (contest := [line for line in found if line["seating"] == seating]):
        seatings = ", ".join(str(each) for each in sorted({line["seating"] for line in found}))
        raise BadInput(f"In {path}, deal {index} has no seating {seating}. It has {seatings}.")
    return contest, [list(own) for _, own in groupby(sample, lambda x: (x["index"], x["seating"]))]


def _parse(text: str, where: str) -> Line:
    try:
        line = json.loads(text)
        given = (isinstance(each["gave"], list) for each in line.get("exchanges", []))
        if all(isinstance(line[key], kind) for key, kind in _FIELDS.items()) and all(given):
            return dict(line)
    except ValueError, KeyError, TypeError, AttributeError:
        pass
    raise BadInput(f"{where} is not a hand as --log writes it. It may have been cut short.")


def field_for(decision: str) -> str:
    """Name the field of a line that holds the moves of that kind, such as `plays`."""
    return decision if decision.endswith("s") else f"{decision}s"


def replay_all(
    game: Game, options: Options, unit: str, lines: Iterable[Line], start: Score | None = None
) -> Iterator[Replayed]:
    """Play the hands again, each from the score that the one before it left."""
    score = start or {}
    for line in lines:
        dealt = [as_set(cards.read_hand(each)) for each in line["cards"]]
        turned = cards.card(line["turned"]) if line.get("turned") else 0
        hand = _play(Board(Position(game, options, unit, dealt, turned, line["hand"], score)), line)
        score = hand.board.score
        yield hand


def _play(board: Board, line: Line) -> Replayed:
    written = {kind: line.get(field_for(kind)) or [] for kind in board.position.game.decisions}
    written[GIVE.name] = [card for each in line.get("exchanges", []) for card in each["gave"]]
    moves = {kind: iter([x] if isinstance(x, str) else x) for kind, x in written.items()}
    states = []
    while decision := board.decision:
        if decision.kind is PLAY and decision.on_table == 0:
            states.append(board.snapshot().lane(0))
        board.apply_named(next(moves[decision.kind.name], "missing"))
    if any(next(each, None) for each in moves.values()):
        raise BadInput("It has more moves than a hand does.")
    if len(line["strategies"]) != len(line["cards"]):
        raise BadInput("It does not name a strategy for each seat.")
    return Replayed(board, [str(each) for each in line["strategies"]], [*states, board.state])
