"""Does a tactic work? The same deals, with it forced, forbidden and left to the base player."""

from typing import Unpack

from simulator.files import Place
from simulator.games.probing import examine
from simulator.players.parameters import DEFAULT
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.studies import counting
from simulator.studies.comparing import Comparing
from simulator.studies.effects import kinds
from simulator.studies.matchup.section import Played, Section
from simulator.studies.setting import Count, Keywords, Strategies, read
from simulator.studies.study import Progress, Study, conduct
from simulator.studies.tactics import by_hand, claims, maps, overall
from simulator.studies.tactics.design import design_for
from simulator.studies.wording import listed

NAMES = (*overall.NAMES, *claims.NAMES, *maps.NAMES, *by_hand.NAMES)
GLOSSARY = {
    "Base": "The player who is given the tactic, and makes every choice that it leaves open.",
    "Always, never, free": "The tactic is forced on the base, forbidden to it, or left to its "
    "judgement. A good player may lose by either rule, so 'always v never' says which is "
    "the better rule of thumb.",
    "Field": "The opponents. 'Its like' play as the base does.",
}
FIELDS = {
    "Shedders, holders": "Opponents like the base, but who play a Kirby for the first third of the "
    "hand, or who keep their queens for the first two thirds if they can.",
}
OWN_WORDS = {"treason": FIELDS | kinds.TREASON_GLOSSARY, "troika": counting.GLOSSARY}


def tactics(
    game: str = "treason",
    strategy: Strategies = (),
    against: Strategies = (),
    n: Count = 50_000,
    *,
    base: Strategies = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Result:
    """Measure what tactics are worth, as `simulate tactics` does. For most keywords, see `run`.

    `strategy` is one tactic or several: by default the Kirby and the Retter. Each is tried on every
    `base`, and against every field in `against`.
    """
    given = {"game": game, "strategy": strategy, "against": against, "n": n, "base": base}
    return conduct(plan, jobs, scheduler, out, progress, **given, **settings)


def plan(
    executor: Executor,
    game: str,
    strategy: Strategies,
    against: Strategies,
    n: Count,
    base: Strategies,
    **more: Unpack[Keywords],
) -> Study:
    setting = read(executor, game, n, **more)
    design = design_for(setting, strategy, base, against)
    trials, by_length, by_risk = design.trials(), design.by_length(), design.by_risk()
    names = {key: [each.name for each in some] for key, some in design.named.items()}
    is_usual = not (design.against or setting.holding) and names["strategy"] == ["kirby", "retter"]
    # The claims are about treason cards, which a trick rule may have replaced with others.
    is_usual &= not examine(setting.game, setting.options).rule_cards
    put_to_test = claims.arrange(design) if is_usual else []
    if design.tactics[0].base_name != DEFAULT:  # Its own SPEC names the base.
        names["base"] = []

    def sections(played: list[Played]) -> list[Section]:
        design.arms.take(played)
        return [
            *(claims.sections(put_to_test) if put_to_test else ()),
            overall.headline(trials),
            overall.by_players(trials),
            maps.section(trials),
            *by_hand.sections(trials),
            *overall.by_parameter("until", "Tricks that it lasts", by_length),
            *overall.by_parameter("risk", "Tricks that a Kirby risks", by_risk),
        ]

    return Comparing(
        "tactics",
        f"{setting.game.name.capitalize()} tactics: {listed(names['strategy'])}",
        setting,
        [each for some in design.named.values() for each in some],
        names,
        design.arms.jobs,
        "line-up",
        sections,
        GLOSSARY | kinds.GLOSSARY | OWN_WORDS[setting.game.name],
        at_table=[*design.bases, *design.against],
    ).as_study("-".join(names["strategy"]), NAMES)
