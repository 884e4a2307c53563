"""Who wins: by strategy, and by seat."""

from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.job import Job
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate, rate
from simulator.stats.verdicts import Verdict, verdict
from simulator.studies.core.outcomes import ties, win_share, wins
from simulator.studies.core.profile import profile_of
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import (
    as_row,
    capitalised,
    counted,
    how_sure,
    how_to_settle,
    listed,
    plural,
    points,
)

NAMES = ("strategies", "win_share", "seats", "expert_seats")
RESULT_COLUMNS = (
    Column("win_rate", "Wins alone", "percent"),
    Column("tie_rate", "Ties", "percent"),
    Column("win_share", "Win share", "percent"),
)


def sections(played: Played) -> list[Section]:
    """With one strategy in every seat there is no contest, so the seats and ties are the answer."""
    if len(played.names) == 1:
        return [*_by_seat(played), _by_strategy(played)]
    return [_by_strategy(played), *_by_seat(played)]


def _by_strategy(played: Played) -> Section:
    contests, names, par = played["contests"].by("strategy"), played.names, played.par
    units, is_alone = plural(played.job.unit), len(names) == 1
    shares = (
        [Estimate(par, par, par)] if is_alone else [rate(win_share(x)) for x in contests.values()]
    )
    rows = [
        {"strategy": name} | results(contests[number], share)
        for number, (name, share) in enumerate(zip(names, shares, strict=True))
    ]
    columns = [Column("strategy", "Strategy"), *RESULT_COLUMNS]
    table = Table("strategies", f"{units.capitalize()} won", columns, rows, not is_alone)
    gap = shares[0].minus(par)
    outcome = f"{names[0]} plays every seat" if is_alone else _outcome(played, gap)
    chart = Chart(
        "win_share",
        outcome,
        "Each strategy takes every seat in turn, on the same deals.",
        f"Win share (% of {units})",
        [Series(name, n, [Point(name, *shares[n])]) for n, name in enumerate(names)],
        par=par,
    )
    if is_alone:
        finding = f"{outcome}. To test a strategy against it, name one with --strategy."
        return Section(table, [], [finding], "Which strategy wins?", [chart], is_about_players=True)
    findings = [
        f"{outcome}: its win share is {shares[0].value:.1%}, where an equal share is {par:.1%}.",
        how_sure(gap, played.deals),
    ]
    if played.job.holding:
        findings.append("That reflects the cards as well as how they are played.")
    return Section(table, [chart], findings, is_about_players=True)


def _outcome(played: Played, gap: Estimate) -> str:
    """One opponent is simply beaten or not. Among several, the strategy may be between them."""
    name, *field = played.names
    against_one, share = {
        Verdict.BETTER: ("beats", "wins more than"),
        Verdict.WORSE: ("loses to", "wins less than"),
        Verdict.SAME: ("is about level with", "wins about"),
        Verdict.UNDECIDED: ("cannot yet be told from", "is not shown to win more or less than"),
    }[verdict(gap)]
    if verdict(gap) is Verdict.UNDECIDED and gap.is_clear:
        ahead = "is ahead of", "wins more than"
        against_one, share = ahead if gap.value > 0 else ("is behind", "wins less than")
    if played.job.holding:
        return f"With these cards, {name} {share} its share against {listed(field)}"
    if len(field) > 1:
        return f"{name} {share} its share against {listed(field)}"
    return f"{name} {against_one} {field[0]}"


def _ties(played: Played) -> str:
    """Say how many contests nobody wins alone, as a clause."""
    contests, unit, sides = played["contests"], played.job.unit, played.job.options.sides
    every, share = contests.count // sides, rate(ties(contests)).value
    if share >= 0.001:
        return f"{share:.1%} of {plural(unit)} are tied"
    tied = every - contests.where(sharers=1, won=True).count
    return f"{f'only {tied:,}' if tied else 'none'} of {counted(every, unit)} ended in a tie"


def experts_ties(experts: Played) -> str:
    return f"Among experts, {_ties(experts)}."


def experts_seats(experts: Played) -> str:
    return f"Among experts, {_seat_edge(experts)[0]}."


def _seat_edge(played: Played) -> tuple[str, str]:
    """Say which seat stands out, as a clause, and how to settle that if it is in doubt."""
    gaps, side = _seat_gaps(played), _side(played.job)
    open_cases = [seat for seat, gap in enumerate(gaps) if verdict(gap) is not Verdict.SAME]
    if not open_cases:
        return f"no {side} has an edge of as much as 1 point", ""
    odd = max(open_cases, key=lambda n: (round(abs(gaps[n].value), 12), gaps[n]))
    gap, label = gaps[odd], _seat_labels(played.job)[odd]
    if not gap.is_clear:
        return f"no {side} is shown to have an edge", how_to_settle(gap, played.deals)
    return f"{label} has {'an edge' if gap.value > 0 else 'a handicap'} of {points(gap.value)}", ""


def _seat_gaps(played: Played) -> list[Estimate]:
    """The seat that stands out is picked from several, so each interval allows for that.

    Two teams mirror each other, and are one comparison.
    """
    shares, sides = map(win_share, played["contests"].by("seat").values()), played.job.options.sides
    return [rate(each, sides if sides > 2 else 1).minus(played.par) for each in shares]


def _seat_table(name: str, title: str, played: Played, headline: bool) -> Table:
    labels = _seat_labels(played.job)
    rows = [
        {"seat": n}
        | results(seat, rate(win_share(seat)))
        | {"place": labels[n].removeprefix("the ")}
        for n, seat in played["contests"].by("seat").items()
    ]
    columns = [Column("place", _side(played.job).capitalize()), *RESULT_COLUMNS]
    return Table(name, title, columns, rows, headline)


def _seat_bars(played: Played, colour: int | None, prefix: str = "") -> Series:
    contests, labels = played["contests"].by("seat"), _seat_labels(played.job)
    names = [capitalised(prefix + label.removeprefix("the ")) for label in labels]
    return Series(
        "", colour, [Point(x, *rate(win_share(contests[n]))) for n, x in enumerate(names)]
    )


def _by_seat(played: Played) -> list[Section]:
    units, side, whom = plural(played.job.unit), _side(played.job), capitalised(played.whom)
    edge, remedy = _seat_edge(played)
    findings = [f"{whom}, {edge}{remedy}.", f"{whom}, {_ties(played)}."]
    if not remedy:
        findings = [f"{whom}, {edge}, and {_ties(played)}."]
    title, series, beside = f"{whom}, {edge}", [_seat_bars(played, 0)], []
    heading, caption = (
        f"{units.capitalize()} won, by {side}",
        f"Each {side}'s share of the wins, whoever sits there.",
    )
    if experts := played.experts:
        findings.append(f"Among experts, {_seat_edge(experts)[0]}, and {_ties(experts)}.")
        caption += f" {experts_seats(experts)}"
        series.append(_seat_bars(experts, None, "experts: "))
        beside = [Section(_seat_table("expert_seats", f"{heading}, among experts", experts, False))]
    chart = Chart("seats", title, caption, f"Win share (% of {units})", series, par=played.par)
    table = _seat_table("seats", f"{heading}, {played.whom}", played, len(played.names) == 1)
    return [
        Section(table, [chart], findings, "Are the seats fair, and how common are ties?"),
        *beside,
    ]


def results(contests: Histogram, share: Estimate) -> Row:
    """Fill the RESULT_COLUMNS."""
    row = as_row("win_rate", rate(wins(contests))) | as_row("tie_rate", rate(ties(contests)))
    return row | as_row("win_share", share)


def _side(job: Job) -> str:
    return "seat" if job.game.team_size == 1 else "team"


def _seat_labels(job: Job) -> list[str]:
    dealer = "the dealer" if job.unit == "hand" else "the first dealer"
    if job.game.team_size > 1:
        return [f"the first {profile_of(job.game).opener}'s team", f"{dealer}'s team"]
    between = ("second", "third", "fourth")[: job.options.sides - 2]
    return ["the first lead", *(f"the {place} player" for place in between), dealer]
