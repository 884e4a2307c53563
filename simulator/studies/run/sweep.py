"""A run of one strategy at several values of its parameters, all on the same deals."""

from itertools import groupby
from typing import Unpack

from simulator.errors import BadInput
from simulator.files import Place
from simulator.players.spec import Choice
from simulator.reports import Chart, Column, Point, Series, Table
from simulator.running.executor import Executor
from simulator.stats.intervals import Estimate, difference, rate
from simulator.stats.verdicts import MARGIN
from simulator.studies.core import outcomes
from simulator.studies.core.runner import Played, Runner, Section
from simulator.studies.core.setting import Count, Keywords, Strategies, read
from simulator.studies.core.study import Study, size_in_words
from simulator.studies.core.wording import as_row, counted, listed, plural, points, some_of
from simulator.studies.run import winning

NAMES = ("strategies", "by_value")
MOST_LINES = 6
PARAMETERS = {  # Every tactic has these.
    "until": "the number of tricks for which the tactic is played.",
    "base": "the player who is given the tactic.",
}


def plan(
    executor: Executor,
    strategy: str,
    choices: list[Choice],
    game: str,
    against: Strategies,
    n: Count,
    log: Place | None = None,
    **more: Unpack[Keywords],
) -> Study:
    if log is not None:
        raise BadInput(f"A log is of one line-up, but {strategy!r} is several. Name one value.")
    setting = read(executor, game, n, **more)
    players = setting.players([each.text for each in choices], against)
    entrants, field = players[: len(choices)], players[len(choices) :]
    opponents = [each.name for each in field]
    others = listed(dict.fromkeys(opponents))
    jobs = [setting.job(each, field) for each in entrants]
    named = {"strategy": strategy, "against": opponents}

    def perform(runner: Runner) -> None:
        played = runner.play_main(jobs)
        runner.setup["Played"] = size_in_words(played, "value")
        runner.sections = [_section(played, choices, strategy, others)]
        runner.terms |= {
            x: PARAMETERS[x] for x, _ in choices[0].values if x in PARAMETERS and entrants[0].tactic
        }

    return Study(
        setting,
        f"{setting.game.name.capitalize()}: {strategy} against {others}",
        "-v-".join([strategy, *opponents]),
        setting.record("run", players, **named),
        setting.command("run", players, **named, n=setting.deals),
        NAMES,
        perform,
        outcomes.GLOSSARY,
        vetted=players,
    )


def _section(played: list[Played], choices: list[Choice], strategy: str, field: str) -> Section:
    readings, par, count = [each.win_share for each in played], played[0].par, len(played)
    shares, labels = [rate(each) for each in readings], [_label(x.values) for x in choices]
    best = max(range(count), key=lambda n: shares[n].value)
    # Any value might have come out on top, so the gaps allow for every pair.
    pairs = max(count * (count - 1) // 2, 1)
    behind = [difference(each, readings[best], pairs) for each in readings]
    behind[best] = Estimate(0.0, 0.0, 0.0)
    rows = [
        {"strategy": each.names[0], "value": label}
        | winning.results(each["contests"].where(strategy=0), share)
        | as_row("behind", gap)
        for each, label, share, gap in zip(played, labels, shares, behind, strict=True)
    ]
    columns = [
        Column("value", "Value"),
        winning.RESULT_COLUMNS[-1],
        Column("behind", "Against the best, points", "gap"),
    ]
    table = Table(
        "strategies", f"{plural(played[0].job.unit).capitalize()} won", columns, rows, True
    )

    rivals = [n for n in range(count) if n != best]
    level = [labels[n] for n in rivals if behind[n].high >= 0]
    near = [labels[n] for n in rivals if behind[n].high < 0 and behind[n].high >= -MARGIN]
    findings = [
        f"{labels[best]} does best against {field}, with a win share of {shares[best].value:.1%}."
    ]
    if level:
        findings.append(f"The true best may be {some_of(level, 'or')} instead.")
    elif near:
        findings.append(f"Its lead over {some_of(near, most=2)} may be too small to matter.")
    elif rivals:
        runner_up = max(rivals, key=lambda n: behind[n].value)
        findings.append(
            f"Every other value is clearly worse: the next, {labels[runner_up]}, by "
            f"{points(behind[runner_up].value)}."
        )
    # The best of several is flattered by luck, so its interval allows for being picked.
    gap = rate(readings[best], count).minus(par)
    share = (
        "more than" if gap.low > 0 else "still less than" if gap.high < 0 else "not clearly above"
    )
    findings.insert(1, f"That is {share} an equal share, which is {par:.1%}.")
    headline = f"{labels[best]} does best, at {shares[best].value:.1%}"
    headline += f", but {counted(len(level), 'other')} may be as good" if level else ""
    chart = _chart(
        headline, f"{strategy} against {field}, on the same deals.", choices, shares, played[0]
    )
    return Section(table, [chart], findings, is_about_players=True)


def _chart(
    title: str, caption: str, choices: list[Choice], shares: list[Estimate], played: Played
) -> Chart:
    measure, cases = (
        f"Win share (% of {plural(played.job.unit)})",
        list(zip(choices, shares, strict=True)),
    )
    lines = [(others, list(own)) for others, own in groupby(cases, lambda case: case[0].values[1:])]
    try:
        series = [
            Series(
                _label(others),
                n,
                sorted(Point(_number(x.values[0][1]), *share) for x, share in own),
            )
            for n, (others, own) in enumerate(lines)
        ]
    except ValueError:
        series = []
    if 0 < len(series) <= MOST_LINES:
        key = choices[0].values[0][0]
        return Chart("by_value", title, caption, measure, series, f"Value of {key}", played.par)
    bars = Series("", 0, [Point(_label(choice.values), *share) for choice, share in cases])
    return Chart("by_value", title, caption, measure, [bars], par=played.par)


def _number(text: str) -> float:
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def _label(values: tuple[tuple[str, str], ...]) -> str:
    return ",".join(f"{key}={value}" for key, value in values)
