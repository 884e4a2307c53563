"""Gives players their weights: from a file, shipped, or from the store of trained ones."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from simulator.compiler.fingerprint import fingerprint
from simulator.errors import BadInput
from simulator.files import path_of
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.games.registry import game_named
from simulator.learning import weights
from simulator.learning.compatibility import misfits, nearest_shipped
from simulator.learning.recipes import recipe_of
from simulator.learning.store import obtain, untrained
from simulator.learning.training import TrainingSpec
from simulator.learning.weights import Expert
from simulator.players.parameters import WeightsFile
from simulator.players.player import Link, Player, player
from simulator.running.executor import Executor

logger = logging.getLogger(__name__)


class Origin(NamedTuple):
    """An origin says which expert a player has, as a result records it."""

    source: str  # "shipped", "trained" or "file".
    file: str | None
    hands: int
    seed: int
    digest: str
    start: str | None  # The digest of the weights that its training started from.
    fails_against: str | None  # A handwritten player that it has not shown that it can match.

    @classmethod
    def of(
        cls, expert: Expert, source: str, file: str | None = None, fails_against: str | None = None
    ) -> Origin:
        return cls(
            source, file, expert.hands, expert.seed, expert.digest, expert.start, fails_against
        )


@dataclass(frozen=True)
class EquippedLink(Link):
    origins: tuple[Origin, ...] = ()


Found = tuple[Expert, Origin]


class Experts:
    """This finds the experts for one set of rules. `test` names any player that one loses to."""

    def __init__(
        self, game: str, options: Options, executor: Executor, test: Callable[[Expert], str | None]
    ) -> None:
        self._game, self._options, self._executor, self._test = game, options, executor, test

    def equip(self, players: list[Player]) -> list[Player]:
        """Give the players their weights. A bad file is refused before any training starts."""
        wanted = [x for each in players for link in each.links for x in link.arguments]
        paths = dict.fromkeys(x.path for x in wanted if isinstance(x, WeightsFile))
        named = {path: self._read(path) for path in paths if path}
        return [
            _with_weights(each, self._options, lambda path: named[path] if path else self._usual)
            for each in players
        ]

    @cached_property
    def shipped(self) -> Expert | None:
        nearest = nearest_shipped(self._game, self._options)
        return None if nearest is None or misfits(nearest, self._options) else nearest

    @cached_property
    def _usual(self) -> Found:
        if self.shipped:
            return self.shipped, Origin.of(self.shipped, "shipped")
        start = nearest_shipped(self._game, self._options)
        hands = recipe_of(game_named(self._game)).budget(start is not None)
        spec = TrainingSpec(self._game, self._options, hands, seed=0, start=start)
        if untrained([spec]):
            logger.warning("Training the expert for these rules; later runs start at once.")
        (expert,) = obtain([spec], self._executor)
        return expert, Origin.of(expert, "trained", None, self._test(expert))

    def _read(self, path: str) -> Found:
        expert = weights.load(path_of(path))
        if expert.game != self._game:
            raise BadInput(f"The weights in {path} are for {expert.game}, not {self._game}.")
        for key, theirs in misfits(expert, self._options).items():
            if key.endswith("_rule"):
                raise BadInput(f"The weights in {path} were trained for another {key}.")
            ours = getattr(self._options, key)
            raise BadInput(
                f"The weights in {path} were trained for {key}={str(theirs).lower()}, not "
                f"{str(ours).lower()}. Use those rules, or simulate train for these."
            )
        return expert, Origin.of(expert, "file", path, self._test(expert))


def _with_weights(unready: Player, options: Options, find: Callable[[str | None], Found]) -> Player:
    def equipped(link: Link) -> Link:
        found = {x.path: find(x.path) for x in link.arguments if isinstance(x, WeightsFile)}
        if not found:
            return link
        arguments = tuple(
            found[each.path][0].weights(options) if isinstance(each, WeightsFile) else each
            for each in link.arguments
        )
        changes = {"arguments": arguments, "digest": fingerprint(link.digest, arguments)}
        fields: dict[str, Any] = vars(link) | changes
        return EquippedLink(**fields, origins=tuple(origin for _, origin in found.values()))

    chains = {kind: tuple(map(equipped, chain)) for kind, chain in unready.chains.items()}
    return replace(unready, chains=chains)


def playing(expert: Expert, game: Game, options: Options, spec: str = "expert") -> Player:
    """Make the player that a SPEC names, with these weights."""
    found = expert, Origin.of(expert, "trained")
    return _with_weights(player(spec, game), options, lambda _: found)


def origins(players: Iterable[Player]) -> list[Origin]:
    """List each expert that any of these players has, once."""
    links = (link for each in players for link in each.links if isinstance(link, EquippedLink))
    return list(dict.fromkeys(origin for link in links for origin in link.origins))
