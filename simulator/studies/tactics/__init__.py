"""Does a tactic work? The same deals, with it forced, forbidden and left to the base player."""

from typing import Unpack

from reports.content import Content
from reports.result import Result
from simulator.files import Place
from simulator.players.parameters import DEFAULT
from simulator.running.crew import Crew
from simulator.studies import commands, counting
from simulator.studies.effects import kinds
from simulator.studies.matchup import winning
from simulator.studies.matchup.section import assemble, hands_in
from simulator.studies.setting import Count, Keywords, Strategies, folder_name, read
from simulator.studies.study import Progress, Study, conduct
from simulator.studies.tactics import by_hand, claims, maps, overall
from simulator.studies.tactics.design import design_for
from simulator.studies.wording import counted, listed

NAMES = (*overall.NAMES, *claims.NAMES, *maps.NAMES, *by_hand.NAMES)
GLOSSARY = {
    "Base": "The player who is given the tactic, and makes every choice that it leaves open.",
    "Always, never, free": "The tactic is forced on the base, forbidden to it, or left to its "
    "judgement. A good player may lose by either rule, so 'always v never' says which is "
    "the better rule of thumb.",
    "Field": "The opponents. 'Its like' play as the base does.",
}
TREASON_GLOSSARY = {
    "Shedders, holders": "Opponents like the base, but who play a Kirby for the first third of the "
    "hand, or who keep their queens for the first two thirds if they can.",
}


def tactics(
    game: str = "treason",
    strategy: Strategies = (),
    against: Strategies = (),
    n: Count = 50_000,
    *,
    base: Strategies = (),
    jobs: int | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Result:
    """Measure what tactics are worth, as `simulate tactics` does. For most keywords, see `run`.

    `strategy` is one tactic or several: by default the Kirby and the Retter. Each is tried on every
    `base`, and against every field in `against`.
    """
    given = {"game": game, "strategy": strategy, "against": against, "n": n, "base": base}
    return conduct(plan, jobs, out, progress, **given, **settings)


def plan(
    crew: Crew,
    game: str,
    strategy: Strategies,
    against: Strategies,
    n: Count,
    base: Strategies,
    **more: Unpack[Keywords],
) -> Study:
    setting = read(crew, game, n, **more)
    design = design_for(setting, strategy, base, against)
    trials, by_length, by_risk = design.trials(), design.by_length(), design.by_risk()
    names = {key: [each.name for each in some] for key, some in design.named.items()}
    is_inventors = names["strategy"] == ["kirby", "retter"] and not (
        design.against or setting.holding
    )
    put_to_test = claims.arrange(design) if is_inventors else []
    players = [each for some in design.named.values() for each in some]
    record = setting.record("tactics", players, **names)

    own_base: dict[str, list[str]] = {"base": []} if design.tactics[0].base_name != DEFAULT else {}
    options = setting.as_options() | names | own_base | {"n": setting.deals}

    def perform() -> Content:
        played = design.arms.play(setting)
        sections = [
            *(claims.sections(put_to_test) if put_to_test else ()),
            overall.headline(trials),
            overall.by_players(trials),
            maps.section(trials),
            *by_hand.sections(trials),
            *overall.by_parameter("until", "Tricks that it lasts", by_length),
            *overall.by_parameter("risk", "Tricks that a Kirby risks", by_risk),
        ]
        size = f"{counted(played[0].deals, setting.contest)} in each of {len(played)} ways"
        own_words = TREASON_GLOSSARY | kinds.TREASON_GLOSSARY
        return assemble(
            f"{setting.game.name.capitalize()} tactics: {listed(names['strategy'])}",
            sections,
            setting.shortfall(played[0].deals),
            GLOSSARY
            | kinds.GLOSSARY
            | (own_words if setting.game.team_size == 1 else counting.GLOSSARY)
            | winning.GLOSSARY,
            setup={
                "Played": f"{size}, {counted(hands_in(played), 'hand')} in all",
                **setting.in_words("the base"),
            },
            settings=record,
            hands=hands_in(played),
            command=commands.command("tactics", options, players),
        )

    return Study(folder_name(record, "-".join(names["strategy"])), NAMES, perform)
