"""Which arms the study of tactics plays."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from simulator.errors import BadInput
from simulator.players.lineup import distinct
from simulator.players.parameters import DEFAULT
from simulator.players.player import Player, player
from simulator.studies.core.blindness import unread
from simulator.studies.core.setting import Setting, Strategies, several
from simulator.studies.effects.arms import Arm, Arms, Comparison, sole_partner

ITS_LIKE = "its like"  # This field plays as the base does.
MOST = 6  # A study can have this many tactics, bases and fields.
LENGTHS = 1 / 8, 1 / 4, 1 / 3, 1 / 2, 3 / 4, 1  # A tactic is tried for these parts of the hand.


class Trial(NamedTuple):
    """One tactic, for one base against one field. A combination of tactics is only forced."""

    tactic: str
    base: str
    field: str
    left: Arm
    forced: Arm
    forbidden: Arm | None

    @property
    def forcing(self) -> Comparison:
        return Comparison("always v free", self.forced, self.left)

    @property
    def forbidding(self) -> Comparison:
        assert self.forbidden
        return Comparison("never v free", self.forbidden, self.left)

    @property
    def worth(self) -> Comparison:
        assert self.forbidden
        return Comparison("always v never", self.forced, self.forbidden)

    @property
    def comparisons(self) -> list[Comparison]:
        return [self.forcing, self.forbidding, self.worth] if self.forbidden else [self.forcing]


class Sweep(NamedTuple):
    """Trials at several values of one parameter."""

    key: str
    heading: str
    phrase: str  # It finishes "It pays ...", and has a place for the values.
    cases: list[tuple[int, Trial]]
    question: str = ""  # Without one, it is left off the page.


@dataclass
class Design:
    """The players of a study of tactics, and the arms that its trials have asked for."""

    setting: Setting
    tactics: list[Player]
    bases: list[Player]
    against: list[Player]  # These are the user's own fields, if any.
    arms: Arms

    @property
    def named(self) -> dict[str, list[Player]]:
        return {"strategy": self.tactics, "base": self.bases, "against": self.against}

    def fields(self, base: Player) -> dict[str, Player]:
        if self.against:
            return {each.name: each for each in self.against}
        return {ITS_LIKE: base} | self.setting.profile.tactics.fields(self.setting, base)

    def tactic_phrase(self, name: str) -> str:
        return self.setting.profile.tactics.phrases.get(name, name)

    def against_phrase(self, field: str) -> str:
        phrases = {ITS_LIKE: "ordinary opponents", **self.setting.profile.tactics.phrases}
        return f"against {field if self.against else phrases.get(field, field)}"

    def trial(
        self,
        tactic: Player,
        base: Player,
        field: str | None = None,
        setting: Setting | None = None,
        **changes: object,
    ) -> Trial:
        """Add the arms of a trial, which is against the first field unless another is named."""
        fields = self.fields(base)
        field = field or next(iter(fields))
        ways = base, *(tactic.on(base, forbids=forbids, **changes) for forbids in (False, True))
        arms = (self.arms.add(setting or self.setting, way, [fields[field]]) for way in ways)
        return Trial(tactic.name, base.name, field, *arms)

    def trials(self) -> list[Trial]:
        """Try every tactic for every base and field, starting with the first of each."""
        found = []
        for base in self.bases:
            for name, field in self.fields(base).items():
                found += [self.trial(tactic, base, name) for tactic in self.tactics]
                if len(self.tactics) == 2 and self.tactics[0].tactic == self.tactics[1].tactic:
                    outer, inner = self.tactics
                    both = self.arms.add(self.setting, outer.on(inner.on(base)), [field], tactics=2)
                    found.append(found[-1]._replace(tactic="both", forced=both, forbidden=None))
        return found

    def sweeps(self) -> list[Sweep]:
        size = self.setting.options.pack.hand_size
        lengths = sorted({max(round(size * part), 1) for part in LENGTHS})
        cases = [
            (length, self.trial(tactic, self.bases[0], until=length))
            for tactic in self.tactics
            for length in (lengths if tactic.tactic == "play" else ())
        ]
        own = self.setting.profile.tactics.sweeps(self)
        question = "Would a shorter or longer tactic pay?"
        until = Sweep("until", "Tricks that it lasts", "when it lasts {} tricks", cases, question)
        return [until, *own]


def design_for(
    setting: Setting, strategy: Strategies, base: Strategies, against: Strategies
) -> Design:
    game, own = setting.game, setting.profile.tactics
    given = [several(each) for each in (strategy or own.tactics, base, against)]
    if not given[0]:
        raise BadInput(
            f"{game.name} has no built-in tactics. Name yours, as in --strategy my.py:mine."
        )
    for kind, some in zip(("tactics", "bases", "fields"), given, strict=True):
        if len(some) > MOST:
            raise BadInput(f"{len(some)} {kind} were named. The limit is {MOST}.")
    tactics, bases, fields = (distinct([player(each, game) for each in some]) for some in given)
    if sorted(each.name for each in tactics) == sorted(own.tactics):
        tactics.sort(key=lambda each: own.tactics.index(each.name))
    for tactic in tactics:
        _check(tactic)
    own_bases = {each.base_name: each.base for each in tactics if each.base_name != DEFAULT}
    if own_bases and (bases or len({each.base_name for each in tactics}) > 1):
        raise BadInput("Every tactic is tried on the same bases. Name them with --base, not base=.")
    usual = (player(name, game) for name in own.bases)
    sighted = [each for each in usual if not unread(each, game, setting.options)]
    bases = bases or list(own_bases.values()) or sighted
    partner = sole_partner(setting)
    tactics = [replace(each.on(each.base, partner=partner), name=each.name) for each in tactics]
    ready = iter(setting.ready([*tactics, *bases, *fields]))
    tactics, bases, fields = ([next(ready) for _ in some] for some in (tactics, bases, fields))
    return Design(setting, tactics, bases, fields, Arms())


def _check(tactic: Player) -> None:
    if not tactic.tactic:
        raise BadInput(
            f"{tactic.name} is not a tactic. Mark it with @tactic, or try it with a plain run."
        )
    if tactic.chains[tactic.tactic][0].forbids:
        raise BadInput(f"Leave mode out of {tactic.name}: the study both forces and forbids it.")
