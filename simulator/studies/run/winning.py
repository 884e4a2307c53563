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
    against_par,
    as_row,
    counted,
    judgement,
    listed,
    percent,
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
    return [_by_strategy(played), *_by_seat(played)]


def _by_strategy(played: Played) -> Section:
    contests, names, par = played["contests"].by("strategy"), played.names, played.par
    units = plural(played.job.unit)
    shares = [rate(win_share(each)) for each in contests.values()]
    if len(names) == 1:
        shares = [Estimate(par, par, par)]
        title = f"{names[0]} plays every seat, so it is at par"
        finding = f"{title}. Name an opponent to test it."
    else:
        gap, field = shares[0].minus(par), listed(names[1:])
        subject = "With that holding it" if played.job.holding else "It"
        title = _headline(
            f"{names[0]}, with that holding," if played.job.holding else names[0], gap
        )
        finding = f"{names[0]} has a win share of {shares[0].value:.1%} against {field}, "
        finding += f"{against_par(gap)}. " + judgement(
            gap,
            played.deals,
            better=f"{subject} does better than this field.",
            worse=f"{subject} does worse than this field.",
            same="That is no material difference",
        )
    rows = [
        {"strategy": name} | results(contests[number], share)
        for number, (name, share) in enumerate(zip(names, shares, strict=True))
    ]
    table = Table(
        "strategies",
        f"{units.capitalize()} won, by strategy (par {par:.1%}; 95% intervals)",
        [Column("strategy", "Strategy"), *RESULT_COLUMNS],
        rows,
        headline=True,
    )
    chart = Chart(
        "win_share",
        title,
        "Each strategy's win share, with its 95% interval.",
        f"Win share (% of {units})",
        [Series(name, n, [Point(name, *shares[n])]) for n, name in enumerate(names)],
        par=par,
    )
    return Section(table, [chart], [finding, _ties(played)], is_about_players=True)


def _ties(played: Played) -> str:
    contests, unit, sides = played["contests"], played.job.unit, played.job.options.sides
    every, share = contests.count // sides, rate(ties(contests))
    finding = f"Nobody wins alone in {percent(share, plural(unit))} {played.whom}."
    if share.value < 0.001:
        tied = every - contests.where(sharers=1, won=True).count
        few = f"only {tied:,}" if tied else "none"
        finding = f"Of {counted(every, unit)} played {played.whom}, {few} ended in a tie."
    return f"{finding} {experts_ties(played.experts)}" if played.experts else finding


def experts_ties(experts: Played) -> str:
    tied = percent(rate(ties(experts["contests"])), plural(experts.job.unit))
    return f"Among experts, ties are {tied}."


def experts_seats(experts: Played) -> str:
    gaps, labels = _seat_gaps(experts), _seat_labels(experts.job)
    best = max(range(len(gaps)), key=lambda seat: gaps[seat].value)
    label = labels[best][0].lower() + labels[best][1:]
    if gaps[best].low > 0:
        return f"Among experts, {label} does best, {against_par(gaps[best])}."
    return f"Among experts, none is clearly ahead: {label} is {against_par(gaps[best])}."


def _seat_gaps(played: Played) -> list[Estimate]:
    """The seat that stands out is picked from several, so each interval allows for that.

    Two teams mirror each other, and are one comparison.
    """
    shares, sides = map(win_share, played["contests"].by("seat").values()), played.job.options.sides
    return [rate(each, sides if sides > 2 else 1).minus(played.par) for each in shares]


def _seat_table(name: str, title: str, played: Played, side: str, headline: bool) -> Table:
    seats = played["contests"].by("seat")
    rows = [{"seat": n} | results(seat, rate(win_share(seat))) for n, seat in seats.items()]
    return Table(name, title, [Column("seat", side.capitalize()), *RESULT_COLUMNS], rows, headline)


def _seat_dots(played: Played, colour: int | None, suffix: str = "") -> Series:
    contests, labels = played["contests"].by("seat"), _seat_labels(played.job)
    dots = [Point(x + suffix, *rate(win_share(contests[n]))) for n, x in enumerate(labels)]
    return Series("", colour, dots, dashed=bool(suffix))


def _by_seat(played: Played) -> list[Section]:
    gaps, labels, units = _seat_gaps(played), _seat_labels(played.job), plural(played.job.unit)
    open_cases = [seat for seat, gap in enumerate(gaps) if verdict(gap) is not Verdict.SAME]
    odd = max(
        open_cases or range(len(gaps)), key=lambda n: (round(abs(gaps[n].value), 12), gaps[n])
    )
    gap, side = gaps[odd], "seat" if played.job.game.team_size == 1 else "team"
    finding = f"{labels[odd]} is {against_par(gap)} {played.whom}. " + judgement(
        gap,
        played.deals,
        better=f"That {side} has a real edge among these players.",
        worse=f"That {side} has a real handicap among these players.",
        same=f"No {side} has a material edge among these players",
    )
    title = _headline(labels[odd], gap)
    if not open_cases:
        title = f"Every {side} is within 1 point of par"
    elif gap.low <= 0 <= gap.high:
        title = f"No {side} is clearly away from par"
    title, series, beside = f"{title} {played.whom}", [_seat_dots(played, None)], []
    heading = f"{units.capitalize()} won, by {side}"
    if experts := played.experts:
        finding += f" {experts_seats(experts)}"
        title += f". {experts_seats(experts).rpartition(' (')[0]}"
        series.append(_seat_dots(experts, len(played.names), ", among experts"))
        among = _seat_table("expert_seats", f"{heading}, among experts", experts, side, False)
        beside = [Section(among)]
    note = "seat 0 leads first" if side == "seat" else "0 is seats 0 and 2; seat 3 deals first"
    caption = f"Each {side}'s win share, whoever sits there, with its 95% interval."
    chart = Chart("seats", title, caption, f"Win share (% of {units})", series, par=played.par)
    table = _seat_table("seats", f"{heading} ({note})", played, side, True)
    return [Section(table, [chart], [finding]), *beside]


def results(contests: Histogram, share: Estimate) -> Row:
    """Fill the RESULT_COLUMNS."""
    row = as_row("win_rate", rate(wins(contests))) | as_row("tie_rate", rate(ties(contests)))
    return row | as_row("win_share", share)


def _headline(subject: str, gap: Estimate) -> str:
    if gap.low <= 0 <= gap.high:
        return f"{subject} is not clearly away from par"
    return f"{subject} is {points(gap.value)} {'above' if gap.value > 0 else 'below'} par"


def _seat_labels(job: Job) -> list[str]:
    dealer = "dealer" if job.unit == "hand" else "first dealer"
    if job.game.team_size > 1:
        return [f"The first {profile_of(job.game).opener}'s team", f"The {dealer}'s team"]
    roles = {0: " (first lead)", job.options.sides - 1: f" ({dealer})"}
    return [f"Seat {seat}{roles.get(seat, '')}" for seat in range(job.options.sides)]
