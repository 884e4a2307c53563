"""Reads a player's account of a hand, and refuses any part that the rules have no place for."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from simulator import cards, spelling
from simulator.errors import BadInput, unknown
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.games.position import as_set
from simulator.spelling import Written
from simulator.studies.advise.words import places
from simulator.studies.core import inputs
from simulator.studies.core.wording import counted

_NUMBER = r"([+-]?\d{1,6})"
_BETWEEN_SCORES = r"(?:-| - | ?(?:to|,|:|/) ?| )"


class AccountKeywords(TypedDict, total=False):
    turned: str | None
    bids: Written | None
    trumps: str | None
    plays: Written | None
    score: str | list[int] | tuple[int, ...] | None
    raised: bool
    hands_played: int | str | None
    face_up: Written | None
    dealer: str | None
    gave: Written | None
    got: Written | None
    kitty: Written | None
    discarded: Written | None


@dataclass(frozen=True)
class Account:
    """All that the player has seen. Lists of moves are in the order in which they were made."""

    hand: int
    turned: int
    face_up: int
    bids: list[str]
    trumps: str | None  # A suit's letter, or NT.
    plays: list[int]
    gave: list[int]
    got: list[int]
    kitty: int
    discarded: list[int]
    dealer: int | None  # So many places to the player's left.
    scores: list[int]  # By side, clockwise from the player's own.
    raised: bool
    hands_played: int


def read_account(game: Game, options: Options, hand: Written, given: AccountKeywords) -> Account:
    typed: dict[str, Written] = {"hand": hand, **given}  # type: ignore[dict-item]

    def read[Read](key: str, reader: Callable[[Written], Read]) -> Read:
        try:
            return reader(typed.get(key) or "")
        except BadInput as error:
            raise BadInput(f"In --{key.replace('_', '-')}: {error}") from None

    def listed(key: str) -> list[int]:
        def checked(written: Written) -> list[int]:
            found = cards.read_plays(written) if key == "plays" else cards.read_hand(written)
            if strangers := cards.names(as_set(found) & ~options.pack.cards):
                raise BadInput(f"{strangers[0]} is not in {game.name.capitalize()}'s pack.")
            return found

        return read(key, checked)

    scores, raised = _scores(given.get("score"), options.sides), bool(given.get("raised"))
    least = int(any(scores) or raised)
    played, most = given.get("hands_played"), dict(options).get("max_hands", 1) - 1
    account = Account(
        hand=sum(listed("hand")),
        turned=sum(listed("turned")),
        face_up=sum(listed("face_up")),
        bids=read("bids", spelling.bid_names),
        trumps=read("trumps", lambda x: spelling.suit_letter(str(x)) if x else None),
        plays=listed("plays"),
        gave=listed("gave"),
        got=listed("got"),
        kitty=sum(listed("kitty")),
        discarded=listed("discarded"),
        dealer=_dealer(given.get("dealer"), game, options),
        scores=scores,
        raised=raised,
        hands_played=least
        if played is None
        else inputs.whole_number("--hands-played", played, least, most),
    )
    _check_undealt(account, game, options)
    return account


def _scores(given: object, sides: int) -> list[int]:
    if given is None:
        return [0] * sides
    text = ",".join(map(str, given)) if isinstance(given, list | tuple) else spelling.plain(given)
    if not (found := re.fullmatch(_BETWEEN_SCORES.join([_NUMBER] * sides), text)):
        example = "45-40, or '-5 to 12'" if sides == 2 else "-".join("10100"[:sides])
        raise BadInput(
            f"Cannot read the score {given!r}. Write {sides} numbers, yours first and then "
            f"clockwise, as in {example}."
        )
    return [int(each) for each in found.groups()]


def _dealer(given: object, game: Game, options: Options) -> int | None:
    if given is None:
        return None
    names = ["me", *places(options.pack.seats, game.team_size)[1:]]
    text = re.sub(r"[_-]", " ", spelling.plain(given))
    if (text := "me" if text in ("i", "you") else text) not in names:
        raise unknown("dealer", str(given), names)
    return names.index(text)


def _check_undealt(account: Account, game: Game, options: Options) -> None:
    pack = options.pack
    if account.turned and not pack.turned:
        raise BadInput(f"No card is turned up in {game.name.capitalize()}. Leave out --turned.")
    if (account.bids or account.trumps) and "bid" not in game.decisions:
        raise BadInput(
            f"{game.name.capitalize()} has no --bids or --trumps: a card is turned up. "
            "Name it with --turned, or write --game troika."
        )
    if cards.count(account.turned) != pack.turned:
        raise BadInput(
            "Name the one card that was turned up, as in --turned 7H, or write --game troika."
        )
    leftover = cards.count(pack.cards) - pack.seats * pack.hand_size - pack.turned
    needed, found = leftover * pack.shows_leftover, cards.count(account.face_up & ~account.turned)
    if found != needed:
        remedy = " Name them, or write --rule leftover=face_down." if needed and not found else ""
        raise BadInput(
            f"Under these rules --face-up is {counted(needed, 'card')} left over, besides any "
            f"turned card, but it has {found}.{remedy}"
        )
