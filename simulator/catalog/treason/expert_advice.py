"""What the expert does instead of a tactic, and what copying that is worth to a club player."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple, cast

from simulator.catalog.treason.claims import is_usual_study
from simulator.catalog.treason.rules_of_thumb import RULES_OF_THUMB, RuleOfThumb
from simulator.engine.queue import strategy_at
from simulator.engine.state import State
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.view import TreasonView
from simulator.players.declare import Function
from simulator.players.player import Player, player
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.tally import Case, Locate, Tally
from simulator.stats.intervals import Estimate, Reading, difference
from simulator.studies.core import inputs
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.runner import Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import as_row, counted, points
from simulator.studies.effects import by_bucket
from simulator.studies.effects.arms import Arm, Arms, Comparison
from simulator.studies.tactics.design import Design
from simulator.studies.train.habits import split

NAMES = ("rules_of_thumb", "rules_of_thumb_tried")
QUESTION = "What does the expert do instead?"
MOST_SHOWN = 4
COLUMNS = (
    Column("rule", "Rule of thumb"),
    Column("gain", "Worth, points", "gap"),
    Column("expert_follows", "Expert does it", "percent"),
    Column("steady_follows", "Club player does", "percent"),
)


class Tried(NamedTuple):
    rule: RuleOfThumb
    gain: Estimate
    expert_follows: Reading
    steady_follows: Reading

    @property
    def is_worth_copying(self) -> bool:
        """It must gain, and the expert must follow it more than the club player already does."""
        more = difference(self.expert_follows, self.steady_follows, len(RULES_OF_THUMB))
        return self.gain.low > 0 and more.low > 0

    @property
    def row(self) -> Row:
        rates = {"expert_follows": self.expert_follows, "steady_follows": self.steady_follows}
        known = {key: x.value if x.samples else None for key, x in rates.items()}
        return {"rule": self.rule.text} | as_row("gain", self.gain) | known


def arrange(design: Design) -> Callable[[Runner], list[Section]] | None:
    """Add an arm for each rule of thumb, and one in which the expert is watched."""
    setting, bases = design.setting, {each.name: each for each in design.bases}
    has_queens = cast(TreasonOptions, setting.options).treason_cards == "Q"
    if not (is_usual_study(design) and has_queens and {"steady", "expert"} <= bases.keys()):
        return None
    steady, add = bases["steady"], partial(design.arms.add, setting, field=[bases["steady"]])
    usual, watched = add(steady), add(bases["expert"])
    watched.job = replace(watched.job, tallies=(*watched.job.tallies, *map(_tally, RULES_OF_THUMB)))
    arms = {rule: add(_following(setting, steady, [rule])) for rule in RULES_OF_THUMB}

    def report(runner: Runner) -> list[Section]:
        tried = [_tried(rule, Comparison("", arm, usual), watched) for rule, arm in arms.items()]
        tried.sort(key=lambda each: -each.gain.value)
        every = Table(
            NAMES[1], "Every rule of thumb that was tried", COLUMNS, [x.row for x in tried]
        )
        chosen = [each for each in tried if each.is_worth_copying][:MOST_SHOWN]
        together = _together(runner, setting, steady, chosen)
        lead = Comparison("", watched, usual).gap(WIN_SHARE)
        return [_section(chosen, together, lead), Section(every)]

    return report


def _following(setting: Setting, base: Player, rules: list[RuleOfThumb]) -> Player:
    """Make a player who follows these rules all through the hand, the first above the rest."""
    for rule in reversed(rules):
        (tactic,) = setting.ready([player(rule.cards, setting.game)])
        base = tactic.on(base, until=setting.options.pack.hand_size)
    return base


def _tally(rule: RuleOfThumb) -> Tally:
    axes = {"strategy": range(2), "follows": (False, True)}
    return Tally(rule.cards.__name__, axes, _watcher(rule.cards), decision="play")


@cache
def _watcher(cards: Function) -> Locate:
    def follows(state: State, view: TreasonView) -> Case:
        named = cards(view)
        return split(view.legal, named), strategy_at(state, state.seat), state.choice & named != 0

    return follows


def _tried(rule: RuleOfThumb, comparison: Comparison, watched: Arm) -> Tried:
    chances = watched.played[rule.cards.__name__].by("strategy").values()
    gain = comparison.gap(WIN_SHARE, among=len(RULES_OF_THUMB))
    return Tried(rule, gain, *(each.share(follows=True) for each in chances))


def _together(
    runner: Runner, setting: Setting, steady: Player, chosen: list[Tried]
) -> Estimate | None:
    """Try the chosen rules at once, on the next seed's deals, so that choosing does not flatter."""
    if len(chosen) > 1 and not runner.shortfall:
        fresh, arms = replace(setting, seed=(setting.seed + 1) % inputs.LARGEST_SEED), Arms()
        follower = _following(setting, steady, [each.rule for each in chosen])
        comparison = Comparison("", *(arms.add(fresh, x, [steady]) for x in (follower, steady)))
        with runner.unless_interrupted(
            "Interrupted before the rules of thumb were tried together."
        ):
            arms.take(runner.play(arms.jobs))
            return comparison.gap(WIN_SHARE)
    return None


def _section(chosen: list[Tried], together: Estimate | None, lead: Estimate) -> Section:
    rows = [each.row for each in chosen]
    title = "Rules of thumb, and how often each player follows them when they could"
    if not chosen:
        finding = "None of the rules of thumb that were tried is shown to be worth copying from it."
        return Section(Table(NAMES[0], title, COLUMNS, rows), [], [finding], QUESTION)
    bars = [Series("", 0, [Point(each.rule.label, *each.gain) for each in chosen])]
    worth, subject = by_bucket.change(WIN_SHARE, together or chosen[0].gain), "the best of them"
    if together:
        subject = "them all"
        bars.append(Series("", 1, [Point("All of them together", *together)]))
        rows.append({"rule": "All of them together"} | as_row("gain", together))
    findings = [
        f"It judges each card, but leans to {counted(len(chosen), 'rule')} of thumb that a club "
        "player can copy.",
        f"Following {subject}, a club player {worth}; the expert in that seat "
        f"{'gains' if lead.value > 0 else 'loses'} {points(lead.value)}.",
    ]
    chart = Chart(
        NAMES[0],
        f"Following {'these rules' if together else 'the first rule'}, a club player {worth}",
        "What a club player (steady) gains over their usual play, against other club players.",
        by_bucket.measure(WIN_SHARE),
        bars,
        scale="gap",
    )
    return Section(Table(NAMES[0], title, COLUMNS, rows, True), [chart], findings, QUESTION)
