"""Gives players their weights: from a file, shipped, or from the store of trained ones."""

import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from simulator.compiler.reach import fingerprint
from simulator.errors import BadInput
from simulator.files import path_of
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.learning import weights
from simulator.learning.schools import SCHOOLS
from simulator.learning.store import obtain, untrained
from simulator.learning.training import Course
from simulator.learning.weights import Expert, rules_of
from simulator.players.parameters import WeightsFile
from simulator.players.player import Link, Player, player
from simulator.running.crew import Crew

SHIPPED = Path(__file__).with_name("shipped")

logger = logging.getLogger(__name__)


class Experts:
    """Those for one set of rules."""

    def __init__(self, game: str, options: Options, crew: Crew) -> None:
        self._game, self._options, self._crew = game, options, crew
        self._rules = rules_of(game, options)
        self._usual: Expert | None = None

    def equip(self, players: list[Player]) -> list[Player]:
        """Files are read first, so that a bad one is refused before any training."""
        wanted = [x for each in players for link in each.links for x in link.arguments]
        named = {
            x.path: self._read(x.path) for x in wanted if isinstance(x, WeightsFile) and x.path
        }
        return [
            with_weights(each, self._options, lambda path: named[path] if path else self.usual())
            for each in players
        ]

    def usual(self) -> Expert:
        if self._usual is None:
            shipped = map(weights.load, sorted(SHIPPED.glob(f"{self._game}*.npz")))
            self._usual = next((each for each in shipped if not self._misfits(each)), None)
        if self._usual is None:
            course = Course(self._game, self._options, SCHOOLS[self._game].hands, seed=0)
            if untrained([course]):
                logger.warning("Training the expert for these rules; later runs start at once.")
            (self._usual,) = obtain([course], self._crew)
        return self._usual

    def _read(self, path: str) -> Expert:
        expert = weights.load(path_of(path))
        if expert.game != self._game:
            raise BadInput(f"The weights in {path} are for {expert.game}, not {self._game}.")
        for key, theirs in self._misfits(expert).items():
            if key == "trick_rule":
                raise BadInput(f"The weights in {path} were trained for another trick_rule.")
            raise BadInput(
                f"The weights in {path} were trained for {key}={str(theirs).lower()}, not "
                f"{str(self._rules[key]).lower()}. Use those rules, or simulate train for these."
            )
        return expert

    def _misfits(self, expert: Expert) -> dict[str, object]:
        """An option that is newer than the weights had its default."""
        theirs = rules_of(self._game, self._options.read()) | expert.rules
        return {key: theirs[key] for key, ours in self._rules.items() if theirs[key] != ours}


def with_weights(unready: Player, options: Options, find: Callable[[str | None], Expert]) -> Player:
    def equipped(link: Link) -> Link:
        if not any(isinstance(each, WeightsFile) for each in link.arguments):
            return link
        arguments = tuple(
            find(each.path).weights(options) if isinstance(each, WeightsFile) else each
            for each in link.arguments
        )
        return replace(link, arguments=arguments, digest=fingerprint(link.digest, arguments))

    chains = {kind: tuple(map(equipped, chain)) for kind, chain in unready.chains.items()}
    return replace(unready, chains=chains)


def playing(expert: Expert, game: Game, options: Options) -> Player:
    return with_weights(player("expert", game), options, lambda _: expert)
