"""Reads `--holding`, and refuses one that could never be dealt, or hardly ever."""

import re
from typing import NamedTuple

import numpy as np

from simulator import cards
from simulator.compiler.lanes import LANES, Column, Lane, Words
from simulator.compiler.program import Program, step
from simulator.engine import randomness
from simulator.engine.deal import Pack
from simulator.engine.holding import TRUMPS, Holding, try_deal
from simulator.engine.state import State
from simulator.errors import BadInput, unknown
from simulator.spelling import Written, plain

LONGEST_ODDS = 20_000  # A holding must fit at least one deal in this many.
TRIAL_DEALS = 16_384  # With this many in each lane, the rarest holding comes about 100 times.

CARD_GROUPS = {
    "aces": cards.ACES,
    "kings": cards.KINGS,
    "queens": cards.QUEENS,
    "jacks": cards.JACKS,
    "aces_and_kings": cards.ACES | cards.KINGS,
    **dict(zip(cards.SUIT_NAMES, cards.SUITS, strict=True)),
}
_CONDITION = re.compile(r"[^\s,;=]*=[^\s,;]*")
_RANGE = re.compile(r"(\d{1,2})(?:(\+)|(?:\.\.|-)(\d{1,2}))?")


class _TrialCounts(Lane):
    successes = Column()
    tries = Column()


class NamedHolding(NamedTuple):
    text: str  # The text is in standard form, however the user wrote it.
    holding: Holding

    @property
    def in_words(self) -> str:
        """This is the holding as a player would say it, such as "QS and 6 or more trumps"."""
        words = []
        for part in self.text.split():
            kind, _, amount = part.replace("_", " ").partition("=")
            amount = amount.replace("+", " or more").replace("..", " to ")
            words.append(f"{amount} {'of the ' * (amount == '1')}{kind}".strip())
        return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def read(given: Written, pack: Pack) -> NamedHolding:
    """Read the cards and conditions of a holding. Several texts are read as if they were one."""
    parts = [given] if isinstance(given, str) else given
    texts = [re.sub(r" ?(=|\.\.(?= ?\d)) ?", r"\1", plain(part)) for part in parts]
    conditions = {}
    for word in _CONDITION.findall(" ".join(texts)):
        kind, limits = _condition(word, pack)
        if kind in conditions:
            raise BadInput(f"The holding sets {kind} twice.")
        conditions[kind] = limits
    named = 0
    for card in cards.read_hand(_CONDITION.sub("", text) for text in texts):
        if card & (named | ~pack.cards):
            fault = "twice" if card & named else "but it is not in this game's pack"
            raise BadInput(f"The holding names {cards.names(card)[0]} {fault}.")
        named |= card
    if not (named or conditions):
        raise BadInput('The holding is empty. Name cards or conditions, as in "QS AH trumps=5+".')
    if cards.count(named) > pack.hand_size:
        raise BadInput(f"The holding has {cards.count(named)} cards; a hand has {pack.hand_size}.")
    ordered = sorted(conditions.items())
    table = np.array(
        [(CARD_GROUPS.get(kind, TRUMPS), *limits) for kind, limits in ordered], np.int64
    )
    texts = [f"{kind}={_write(*limits, pack)}" for kind, limits in ordered]
    request = NamedHolding(
        " ".join(cards.names(named)[::-1] + texts), Holding(named, table.ravel(), table.size)
    )
    _check_odds(request, pack)
    return request


def _condition(word: str, pack: Pack) -> tuple[str, tuple[int, int]]:
    kind, _, amount = word.partition("=")
    if kind == "trumps" and not pack.turns_trumps:
        raise BadInput("No trumps are set by this deal. Name a suit instead, as in hearts=5+.")
    if kind not in CARD_GROUPS and kind != "trumps":
        raise unknown("kind of card in the holding:", kind, ["trumps", *CARD_GROUPS])
    if not (match := _RANGE.fullmatch(amount)):
        raise BadInput(f"Cannot read {word!r} in the holding. Write {kind}=3, 3+ or 3..5.")
    fewest = int(match[1])
    return kind, (fewest, max(pack.hand_size, fewest) if match[2] else int(match[3] or fewest))


def _write(fewest: int, most: int, pack: Pack) -> str:
    if most >= pack.hand_size:
        return f"{fewest}+"
    return str(most) if fewest == most else f"{fewest}..{most}"


def _check_odds(request: NamedHolding, pack: Pack) -> None:
    """Deal some trial hands, and refuse a holding that too few of them fit."""
    remaining = np.ones(1, np.int64)
    trial = Program(
        State, [step(_count_successes, pack, request.holding, _TrialCounts, remaining)], remaining
    )
    trial.block["index"][:] = range(LANES)
    trial.run()
    successes, tries = (
        int(trial.block.scratch(_TrialCounts)[x].sum()) for x in ("successes", "tries")
    )
    if successes * LONGEST_ODDS < tries:
        odds = f"about 1 deal in {tries // successes:,}" if successes else "impossible, or all but"
        raise BadInput(
            f"The holding {request.text} is {odds}, under these rules and their redeals. "
            f"Given any cards that it names, it must fit at least 1 deal in {LONGEST_ODDS:,}."
        )


def _count_successes(
    state: State, pack: Pack, holding: Holding, trial: _TrialCounts, remaining: Words
) -> int:
    key, successes, tries = randomness.hand_key(0, state.index, 0), 0, 0
    while tries < TRIAL_DEALS and successes < 4:
        successes += try_deal(state, randomness.deal_key(key, tries), pack, holding, 0)
        tries += 1
    trial.successes, trial.tries, remaining[0] = successes, tries, 0
    return 0
