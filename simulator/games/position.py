"""A position: the rules, the score, the cards and the moves so far. A `Board` plays on from one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from simulator import cards
from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.games.options import Options

# Fields of the game's state, by name. A sequence is by seat or by team.
Score = Mapping[str, int | Sequence[int]]


class Sketch(NamedTuple):
    """A sketch describes a point in the play, where the moves that led to it are not known.

    No card changes hands on the way there, so the position gives the cards as they then are.
    """

    trick: int
    leader: int
    trumps: int
    played: int  # The cards of earlier tricks.
    score: Score  # What those tricks have scored.


@dataclass(frozen=True)
class Position:
    """Making one checks its cards. Its moves are checked as a `Board` makes them."""

    game: Game
    options: Options
    unit: str
    dealt: Sequence[int]  # By seat. With a sketch, only the cards that are known.
    turned: int = 0
    hand_number: int = 0  # In its rubber or match, which settles who deals.
    score: Score = field(default_factory=dict)  # Before the hand.
    moves: Sequence[int] = ()
    sketch: Sketch | None = None  # Where play starts, once the moves reach the first lead.

    def __post_init__(self) -> None:
        pack = self.options.pack
        if len(self.dealt) != pack.seats:
            raise BadInput(f"There are {len(self.dealt)} hands, but {pack.seats} players.")
        seen = 0
        for some in (*self.dealt, self.turned, self.sketch.played if self.sketch else 0):
            if twice := cards.names(some & seen):
                raise BadInput(f"The position has {twice[0]} twice.")
            if invalid := cards.names(some & ~pack.cards):
                raise BadInput(f"{invalid[0]} is not in {self.game.name}'s pack.")
            seen |= some
        for seat, size in enumerate(map(cards.count, self.dealt)):
            if size > pack.hand_size or (size < pack.hand_size and not self.sketch):
                raise BadInput(f"Seat {seat} has {size} cards, but each is dealt {pack.hand_size}.")
        if self.sketch is None:
            self._check_deal()
        elif not 0 <= self.sketch.trick < pack.hand_size:
            raise BadInput(f"A position needs a trick below {pack.hand_size}, counting from 0.")
        if invalid := sorted(self.score.keys() - self.game.score_fields):
            raise BadInput(f"A score in {self.game.name} has no {invalid[0]}.")
        if self.hand_number == 0 and any(_is_scored(each) for each in self.score.values()):
            raise BadInput("Nobody can have scored before the first hand.")

    def _check_deal(self) -> None:
        pack = self.options.pack
        if cards.count(self.turned) != pack.turned:
            needed = "one card" if pack.turned else "no card"
            raise BadInput(f"In {self.game.name}, {needed} is turned up.")
        if self.turned & pack.never_turned or not all(x & pack.worth_playing for x in self.dealt):
            raise BadInput("Under these rules, those cards would have been dealt again.")

    @property
    def dealer(self) -> int:
        return (self.hand_number - 1) % self.options.pack.seats


def as_set(some: Sequence[int]) -> int:
    """Make these cards one set, and refuse a card that was given twice, which would be lost."""
    for card in (card for card in some if some.count(card) > 1):
        raise BadInput(f"The position has {cards.names(card)[0]} twice.")
    return sum(some)


def _is_scored(value: int | Sequence[int]) -> bool:
    return bool(value) if isinstance(value, int) else any(value)
