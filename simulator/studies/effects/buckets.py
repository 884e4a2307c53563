"""Buckets sort hands by what is known before play, so that an effect can be measured in each."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from simulator.engine.queue import is_partner, strategy_at
from simulator.engine.seats import at_seat
from simulator.engine.state import State
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.reports import Column
from simulator.running.tally import Case, Locate, Tally
from simulator.stats.histogram import Histogram
from simulator.studies.core.figure import WIN_SHARE, Figure
from simulator.studies.core.profile import needed
from simulator.studies.core.wording import listed

# Some buckets: for any of the axes, by its key, one label or a list of them.
Where = dict[str, str | list[str]]


# This holds a hand's places on the axes, its seat's place, its share of the win in PARTS, and
# the other amount.
Described = tuple[tuple[int, ...], int, int, int]


class Axis(NamedTuple):
    """One way to sort hands, such as by the number of trumps dealt."""

    key: str
    heading: str
    labels: Sequence[Any]
    phrases: Sequence[str]  # Each finishes a sentence, such as "It pays ...".
    is_ordered: bool = True
    numbers_in: str = ""  # If the labels are numbers, this phrase has a place for a range of them.

    def phrase(self, label: object) -> str:
        return self.phrases[self.labels.index(label)]

    def phrase_for(self, run: Sequence[str]) -> str:
        """Make one phrase for some neighbouring labels."""
        if len(run) == 1 or not self.numbers_in:
            return listed(map(self.phrase, run), "or")
        least, most = re.findall(r"\d+", run[0])[0], re.findall(r"\d+", run[-1])[-1]
        if run[0] == self.labels[0]:
            return self.numbers_in.format(f"{most} or fewer")
        is_top = run[-1] == self.labels[-1]
        return self.numbers_in.format(f"{least} or more" if is_top else f"{least} to {most}")


class HandBuckets(NamedTuple):
    """How one game sorts a player's hands, and what it measures in them."""

    axes: tuple[Axis, ...]
    seats: Axis  # Its key is "seat".
    main: Figure[Histogram]  # The buckets are judged by this: either WIN_SHARE or `other`.
    other: Figure[Histogram]  # It reads the amount "other".
    describe: Callable[..., Described]  # It is given the state, the seat and the `arguments`.
    arguments: tuple[object, ...]
    glossary: Mapping[str, str]

    @property
    def live_axes(self) -> list[Axis]:
        """These are the axes on which hands can differ under the rules in force, then the seats."""
        return [*(axis for axis in self.axes if len(axis.labels) > 1), self.seats]

    @property
    def columns(self) -> list[Column]:
        return [WIN_SHARE.column, self.other.column, Column("applied", "Applied", "percent")]

    def tallies(self, mark: int, partner: int) -> tuple[Tally, Tally]:
        """Count the hands of the strategy under study, by bucket and by seat.

        Its tactic has this `mark`, and in a team only this `partner` is counted.
        """
        each_seat = [(n, mark, partner, self.arguments) for n in range(len(self.seats.labels))]
        by_bucket, by_seat = _locators(self.describe)
        amounts = "share", "other", "applied"
        return (
            Tally("buckets", {x.key: x.labels for x in self.axes}, by_bucket, each_seat, amounts),
            Tally("seats", {"seat": self.seats.labels}, by_seat, each_seat, amounts),
        )


def cards_axis(key: str, cards: str, numbers: range, most: int) -> Axis:
    """Make an axis that tells these `numbers` of cards apart, in hands that have up to `most`."""
    first, last = numbers[0], numbers[-1]
    ends = {first: ("≤{}", "{} or fewer")} if first else {}
    ends |= {last: ("{}+", "{} or more")} if last < most else {}
    forms = {n: ends.get(n, ("{}", "{}")) for n in numbers}
    labels = [short.format(n) for n, (short, _) in forms.items()]
    phrases = [f"with {long.format(n)} {cards}" for n, (_, long) in forms.items()]
    phrases = [f"with 1 of the {cards}" if x == f"with 1 {cards}" else x for x in phrases]
    return Axis(
        key, f"{cards.capitalize()} dealt", labels, phrases, numbers_in=f"with {{}} {cards}"
    )


def other_figure(key: str, name: str, unit: str, bound: float) -> Figure[Histogram]:
    """Make the figure that reads what a game measures in a hand beside its win share."""
    return Figure(key, name, "number", lambda hands: hands.mean("other"), unit=unit, bound=bound)


def buckets_for(game: Game, options: Options) -> HandBuckets:
    return needed(game, lambda profile: profile.buckets)(options)


def is_studied(state: State, seat: int, partner: int) -> bool:
    return (strategy_at(state, seat) == 0) & is_partner(state, seat, partner)


@cache
def _locators(describe: Callable[..., Any]) -> tuple[Locate, Locate]:
    def by_bucket(state: State, seat: int, mark: int, partner: int, arguments: Any) -> Any:
        bucket, _, share, other = describe(state, seat, *arguments)
        applied = at_seat(state.narrowed, seat) & mark != 0
        # Compiled code cannot unpack into a tuple.
        return (is_studied(state, seat, partner),) + bucket + (share, other, applied)  # noqa: RUF005

    def by_seat(state: State, seat: int, mark: int, partner: int, arguments: Any) -> Case:
        _, place, share, other = describe(state, seat, *arguments)
        applied = at_seat(state.narrowed, seat) & mark != 0
        return is_studied(state, seat, partner), place, share, other, applied

    return by_bucket, by_seat
