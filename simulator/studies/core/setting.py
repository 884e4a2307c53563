"""What all the jobs of a study have in common: the game, its rules, the deals and the workers."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict

from simulator import __version__
from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.games.house_rules import HouseRules, house_rules
from simulator.games.options import Layer, Options
from simulator.games.own_rules import OwnRule
from simulator.games.probing import examine
from simulator.games.registry import find_game
from simulator.learning.experts import Experts, origins
from simulator.learning.weights import Expert
from simulator.players.lineup import line_up
from simulator.players.namesakes import numbered
from simulator.players.player import Player, player
from simulator.running.executor import Executor
from simulator.running.holding import NamedHolding
from simulator.running.holding import read as read_holding
from simulator.running.job import Job
from simulator.running.tally import Tally
from simulator.studies.core import commands, competence, inputs
from simulator.studies.core.outcomes import contest_tallies
from simulator.studies.core.profile import Profile, profile_of

Strategy = str | Callable[..., int]
Strategies = Strategy | Iterable[Strategy]
Count = int | float | str
RuleChanges = Mapping[str, object] | Iterable[str] | str | None

MANY_JOBS_BATCHES = 256  # This is fewer than in a plain run, since every job keeps its own.


class RuleKeywords(TypedDict, total=False):
    rule: RuleChanges
    rules: HouseRules | None
    seed: int | str


class UnitKeywords(RuleKeywords, total=False):
    unit: str | None
    interpret: bool


class Keywords(UnitKeywords, total=False):
    holding: str | None


@dataclass(frozen=True)
class Setting:
    game: Game
    options: Options
    unit: str
    seed: int
    deals: int
    executor: Executor
    holding: NamedHolding | None = None
    interpret: bool = False

    @cached_property
    def experts(self) -> Experts:
        return Experts(self.game.name, self.options, self.executor, self.test)

    def test(self, expert: Expert) -> str | None:
        """Name the handwritten player that this expert is no match for, if there is one."""
        return competence.failure(expert, self.game, self.options, self.executor)

    @property
    def par(self) -> float:
        return 1 / self.options.sides

    @property
    def profile(self) -> Profile:
        return profile_of(self.game)

    def players(self, *given: Strategies) -> list[Player]:
        return self.ready([player(each, self.game) for some in given for each in several(some)])

    def ready(self, players: list[Player]) -> list[Player]:
        return [x.interpreted() if self.interpret else x for x in self.experts.equip(players)]

    def job(
        self,
        studied: Player,
        against: Sequence[Player],
        tallies: Callable[[int], tuple[Tally, ...]] = lambda _: (),
    ) -> Job:
        """Make a job that counts who wins, and the `tallies` for its number of strategies."""
        sides, is_held = self.options.sides, self.holding is not None
        lineup = line_up(studied, against, sides, self.game.team_size, is_held)
        number = len(lineup.players)
        every = contest_tallies(sides, number, self.unit) + tallies(number)
        given = self.game, self.options, self.unit, lineup, self.seed, self.deals
        return Job(*given, self.holding, every, batches=MANY_JOBS_BATCHES)

    def record(
        self, study: str, players: Iterable[Player | OwnRule], /, **more: object
    ) -> dict[str, Any]:
        """Give the settings as a report stores them."""
        players = list(players)
        code = dict.fromkeys(
            (x.name, x.digest) for x in (*players, *self.options.own_rules.values())
        )
        names = numbered([name for name, _ in code])
        return {
            "version": __version__,
            "study": study,
            "n": self.deals,
            "game": self.game.name,
            **more,
            "unit": self.unit,
            "holding": self.holding and self.holding.text,
            "seed": self.seed,
            "rules": self.options.model_dump(warnings=False),
            "digests": {name: digest for name, (_, digest) in zip(names, code, strict=True)},
            "experts": [x._asdict() for x in origins(x for x in players if isinstance(x, Player))],
        }

    def in_words(self, holder: str) -> dict[str, str]:
        def idle(text: str) -> bool:
            return text.partition("=")[0] in self.options.unused_in(self.unit)

        rules = [text for text in self.options.as_texts() if not idle(text)]
        unused = ", ".join(filter(idle, self.options.as_texts(changed_only=True)))
        is_never_used = all(
            text.partition("=")[0] in self.options.unused_in(unit)
            for text in unused.split(", ")
            for unit in self.game.units
        )
        why = "under the other rules" if is_never_used else f"with --unit {self.unit}"
        lines = {
            "Holding": self.holding and f"{self.holding.text}, dealt to {holder}",
            "Rules": ", ".join(rules),
            "Unused": unused and f"{unused} (of no effect {why})",
            "Seed": str(self.seed),
        }
        return {label: text for label, text in lines.items() if text}

    def command(self, study: str, players: Iterable[Player], /, **more: object) -> str:
        """Write the command that has this setting again, with `more` options added or replaced."""
        changes: Any = self.options.as_texts(changed_only=True)
        own = self.options.own_rules
        if functions := {k: x.function for k, x in own.items() if x.name == x.function.__name__}:
            changes = inputs.rule_settings(changes) | functions
        options = {
            "game": self.game.name,
            "unit": self.unit,
            "holding": self.holding and self.holding.text,
            "seed": self.seed,
            "rule": changes,
        }
        return commands.command(study, options | more, players)


def read(
    executor: Executor,
    game: str,
    n: Count,
    *,
    unit: str | None = None,
    rule: RuleChanges = None,
    rules: HouseRules | None = None,
    seed: int | str = 0,
    interpret: bool = False,
    holding: str | None = None,
) -> Setting:
    """Check the settings as a user gave them."""
    found, implied = find_game(game)
    deals, seed = inputs.deals(n), inputs.seed(seed)
    unit = found.unit(unit or (None if holding is None else "hand"))
    if holding is not None and unit != "hand":
        raise BadInput(f"A holding is for single hands, so the unit cannot be {unit}.")
    house = Layer({}) if rules is None else house_rules(rules, found)
    options = found.options.read(implied, house, Layer(inputs.rule_settings(rule)))
    examine(found, options)
    named = None if holding is None else read_holding(holding, options.pack)
    return Setting(found, options, unit, seed, deals, executor, named, interpret)


def several(given: Any) -> list[Any]:
    """Make a list of what may be one thing, or any number of them."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def folder_name(record: dict[str, Any], subject: str) -> str:
    digest = hashlib.sha256(json.dumps(record).encode()).hexdigest()[:8]
    study = "" if record["study"] == "run" else record["study"]
    words = re.sub(r"[^a-z0-9]+", "-", subject.lower()).strip("-")[:40]
    return "-".join(filter(None, [record["game"], study, words, digest]))
