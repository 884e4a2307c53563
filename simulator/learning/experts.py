"""Gives players their weights: from a file, shipped, cached, or trained now."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from multiprocessing.pool import ThreadPool
from pathlib import Path

from simulator.compiler.reach import fingerprint
from simulator.errors import BadInput
from simulator.files import cache_folder, path_of
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.learning import weights
from simulator.learning.schools import SCHOOLS
from simulator.learning.training import Course, Training
from simulator.learning.weights import Expert, rules_of
from simulator.players.parameters import WeightsFile
from simulator.players.player import Link, Player, player
from simulator.running.crew import Crew

SHIPPED = Path(__file__).with_name("shipped")
ABOVE = ("cli", "stats", "studies", "testing.py")  # The parts of the package that it never uses.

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


def cached(course: Course) -> Expert | None:
    """A damaged entry is a miss."""
    with suppress(BadInput):
        return weights.load(place_of(course))
    return None


def untrained(courses: Sequence[Course]) -> list[Course]:
    """Each once: rules that differ only in what it need not know share an expert."""
    return [each for each in {place_of(x): x for x in courses}.values() if not cached(each)]


def obtain(courses: Sequence[Course], crew: Crew) -> list[Expert]:
    """From the cache, or trained side by side. Each is kept as soon as it is finished."""
    wanted, found = untrained(courses), dict[Path, Expert]()
    done, total, stop = [0] * len(wanted), sum(each.hands for each in wanted), threading.Event()

    def train(number: int, course: Course) -> None:
        # Whole trainings share the cores better than their steps do, until the last few.
        rest = len(wanted) % crew.workers
        training = Training(course, crew.workers // rest if number >= len(wanted) - rest else 1)
        for hands in training:
            done[number] = min(hands, course.hands)
            if stop.is_set():
                return
        found[place_of(course)] = expert = training.expert
        with suppress(OSError):
            expert.save(place_of(course))

    with ThreadPool(crew.workers) as pool:
        try:
            tasks = [pool.apply_async(train, each) for each in enumerate(wanted)]
            while tasks:
                tasks[0].wait(0.1)
                crew.report("Training", sum(done), total)
                for task in [task for task in tasks if task.ready()]:
                    task.get()
                    tasks.remove(task)
        finally:
            stop.set()
    return [found.get(place_of(each)) or weights.load(place_of(each)) for each in courses]


def place_of(course: Course) -> Path:
    rules = rules_of(course.game_name, course.options)
    own_rule = course.options.own_rule
    key = fingerprint(_learner(), rules, own_rule and own_rule.digest, course.hands, course.seed)
    return cache_folder() / "experts" / f"{course.game_name}-{key[:32]}.npz"


@cache
def _learner() -> str:
    """A digest of all the code that the weights depend on."""
    package = Path(__file__).parents[1]
    files = (
        x for x in sorted(package.rglob("*.py")) if x.relative_to(package).parts[0] not in ABOVE
    )
    return fingerprint([file.read_bytes() for file in files])
