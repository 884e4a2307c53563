"""Defines a network's inputs. A feature has a name, a size, and a function with so many values.

Each value picks one row of the network's table. Stored weights know a feature by its name, so one
that has been released must keep its meaning. A new one starts at zero, and so changes no old play.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, get_type_hints

from simulator.compiler.bits import count_bits
from simulator.players.declare import Weights

Rows = tuple[int, ...]

# What a feature describes, which settles the arguments of its function.
SITUATION = "the situation"  # (view, seen)
EACH_SUIT = "each of the four suits, from one shared table"  # (view, seen, suit), from 0 to 3
OPTIONS_SUIT = "the suit of an option"  # (view, seen, suit)
OPTION = "an option"  # (seen, option)


class Feature(NamedTuple):
    name: str
    size: int
    function: Callable[..., int]
    describes: str


@dataclass(frozen=True, eq=False)
class FeatureSet:
    """A feature set holds the features of one kind of decision.

    `observe(view, weights)` gives what is called `seen`: a named tuple of ints, with the `options`
    that are worth scoring and all that the features of an option need to know.
    """

    observe: Callable[[Any, Weights], Any]
    features: list[Feature] = field(default_factory=list)

    def feature[F: Callable[..., int]](self, describes: str, size: int) -> Callable[[F], F]:
        """Declare a function as a feature, under its own name."""

        def declare(function: F) -> F:
            self.features.append(Feature(function.__name__, size, function, describes))
            return function

        return declare

    def borrow(self, other: FeatureSet, *functions: Callable[..., int]) -> None:
        """Add some of another set's features, which get rows of their own here."""
        self.features.extend(each for each in other.features if each.function in functions)

    def copy(self) -> FeatureSet:
        return replace(self, features=list(self.features))

    @cached_property
    def places(self) -> dict[str, slice]:
        """These are each feature's rows in the table. The options' features come last."""
        ordered = self._describing(SITUATION, EACH_SUIT) + self._describing(OPTIONS_SUIT, OPTION)
        starts = accumulate((each.size for each in ordered), initial=0)
        return {x.name: slice(n, n + x.size) for x, n in zip(ordered, starts, strict=False)}

    @property
    def situation_count(self) -> int:
        """A situation picks this many rows."""
        return len(self._describing(SITUATION)) + 4 * len(self._describing(EACH_SUIT))

    @property
    def option_count(self) -> int:
        """Each option picks this many more rows."""
        return len(self._describing(OPTIONS_SUIT, OPTION))

    @property
    def situation_places(self) -> dict[str, slice]:
        return {x.name: self.places[x.name] for x in self._describing(SITUATION, EACH_SUIT)}

    @cached_property
    def situation_rows(self) -> Callable[[Any, Any], Rows]:
        """This function of the view and `seen` gives the rows that all the options share."""
        rows = [self._row(x, "view, seen") for x in self._describing(SITUATION)]
        rows += [
            self._row(each, f"view, seen, {suit}")
            for each in self._describing(EACH_SUIT)
            for suit in range(4)
        ]
        return self._function("view, seen", rows)

    @cached_property
    def suit_rows(self) -> Callable[[Any, Any], Rows]:
        """This function gives a word for each feature of an option's suit, with 16 bits a suit."""
        words = [
            " | ".join(f"{self._row(each, f'view, seen, {n}')} << {16 * n}" for n in range(4))
            for each in self._describing(OPTIONS_SUIT)
        ]
        return self._function("view, seen", words or ["0"])

    @cached_property
    def option_rows(self) -> Callable[[Any, Any, int], Rows]:
        """This function of `seen`, the `suit_rows` and one option gives that option's rows."""
        rows = [self._row(each, "seen, option") for each in self._describing(OPTION)]
        rows += [f"of_suit(suits[{n}], option)" for n in range(self.option_count - len(rows))]
        return self._function("seen, suits, option", rows)

    @cached_property
    def load_seen(self) -> Callable[[Any], Any]:
        """This function reads `seen` back from the row in which `store_fields` put it."""
        kind = get_type_hints(self.observe)["return"]
        fields = ", ".join(f"row[{n}]" for n in range(len(kind._fields)))
        load: Callable[[Any], Any] = eval(f"lambda row: Seen({fields})", {"Seen": kind})
        return load

    def _describing(self, *subjects: str) -> list[Feature]:
        return [each for each in self.features if each.describes in subjects]

    def _row(self, feature: Feature, arguments: str) -> str:
        return f"({self.places[feature.name].start} + {feature.name}({arguments}))"

    def _function(self, parameters: str, items: list[str]) -> Callable[..., Rows]:
        """Compiled code cannot loop over functions, so the calls are written out."""
        names = {each.name: each.function for each in self.features} | {"of_suit": _of_suit}
        made: Callable[..., Rows] = eval(f"lambda {parameters}: ({', '.join(items)},)", names)
        return made


def _of_suit(rows: int, card: int) -> int:
    return rows >> 16 * suit_number(card) & 0xFFFF


def suit_number(card: int) -> int:
    return count_bits(card - 1) & 3


def within(number: int, size: int) -> int:
    """Clamp a number to the range from 0 to `size - 1`."""
    return max(min(number, size - 1), 0)


def grid(row: int, column: int, columns: int) -> int:
    """Number a cell of a grid. The column is clamped to its range, but the row is not."""
    return row * columns + within(column, columns)


def any_of(cards: int) -> int:
    return int(cards != 0)
