"""Who wins: by strategy, and by seat."""

from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.job import Job
from simulator.stats.intervals import Estimate, rate
from simulator.stats.verdicts import Verdict, verdict
from simulator.studies.matchup.outcomes import Outcomes
from simulator.studies.matchup.section import Played, Section
from simulator.studies.wording import (
    against_par,
    as_row,
    counted,
    judgement,
    listed,
    percent,
    plural,
    points,
)

NAMES = ("strategies", "win_share", "seats")
GLOSSARY = {
    "Wins alone": "How often a player or team is the only winner.",
    "Ties": "How often nobody wins alone.",
    "Win share": "A win counts 1. It is split among joint winners, and among everybody when "
    "nobody wins.",
    "Par": "The win share that each side would have if all were equal.",
    "Point": "Of win share, one percentage point: 34% is 1 point above 33%. "
    "A gap under 1 point is not material.",
}
RESULT_COLUMNS = (
    Column("win_rate", "Wins alone", "percent"),
    Column("tie_rate", "Ties", "percent"),
    Column("win_share", "Win share", "percent"),
)


def by_strategy(played: Played) -> Section:
    contests, names, par = played.outcomes("contests"), played.names, played.par
    units = plural(played.job.unit)
    shares = [rate(contests[number,].share) for number in range(len(names))]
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
        {"strategy": name} | results(contests[number,], share)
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
    return Section(table, [chart], [finding, _ties(played, contests)])


def _ties(played: Played, contests: Outcomes) -> str:
    ratio = contests.ties
    ties, unit = rate(ratio), played.job.unit
    if ties.value >= 0.001:
        return f"Nobody wins alone in {percent(ties, plural(unit))}."
    tied, every = (int(n.sum()) // played.job.options.sides for n in (ratio.totals, ratio.counts))
    return (
        f"Of {counted(every, unit)} played, {f'only {tied:,}' if tied else 'none'} ended in a tie."
    )


def by_seat(played: Played) -> Section:
    contests, par, units = played.outcomes("contests"), played.par, plural(played.job.unit)
    seats = [contests[:, seat] for seat in range(played.job.options.sides)]
    shares, labels = [rate(seat.share) for seat in seats], _seat_labels(played.job)
    # The seat that stands out is picked from several, so its interval allows for that. Two teams
    # mirror each other, and are one comparison.
    comparisons = len(seats) if len(seats) > 2 else 1
    gaps = [rate(seat.share, comparisons).minus(par) for seat in seats]
    open_cases = [seat for seat, gap in enumerate(gaps) if verdict(gap) is not Verdict.SAME]
    odd = max(
        open_cases or range(len(seats)), key=lambda n: (round(abs(gaps[n].value), 12), gaps[n])
    )
    gap, side = gaps[odd], "seat" if played.job.game.team_size == 1 else "team"
    finding = f"{labels[odd]} is {against_par(gap)}. " + judgement(
        gap,
        played.deals,
        better=f"That {side} has a real edge.",
        worse=f"That {side} has a real handicap.",
        same=f"No {side} has a material edge",
    )
    title = _headline(labels[odd], gap)
    if not open_cases:
        title = f"Every {side} is within 1 point of par"
    elif gap.low <= 0 <= gap.high:
        title = f"No {side} is clearly away from par"
    note = "seat 0 leads first" if side == "seat" else "0 is seats 0 and 2; seat 3 deals first"
    table = Table(
        "seats",
        f"{units.capitalize()} won, by {side} ({note})",
        [Column("seat", side.capitalize()), *RESULT_COLUMNS],
        [{"seat": n} | results(seat, shares[n]) for n, seat in enumerate(seats)],
        headline=True,
    )
    chart = Chart(
        "seats",
        title,
        f"Each {side}'s win share, whoever sits there, with its 95% interval.",
        f"Win share (% of {units})",
        [Series("", None, [Point(label, *shares[n]) for n, label in enumerate(labels)])],
        par=par,
    )
    return Section(table, [chart], [finding])


def results(outcomes: Outcomes, share: Estimate) -> Row:
    wins, ties = as_row("win_rate", rate(outcomes.wins)), as_row("tie_rate", rate(outcomes.ties))
    return wins | ties | as_row("win_share", share)


def _headline(subject: str, gap: Estimate) -> str:
    if gap.low <= 0 <= gap.high:
        return f"{subject} is not clearly away from par"
    return f"{subject} is {points(gap.value)} {'above' if gap.value > 0 else 'below'} par"


def _seat_labels(job: Job) -> list[str]:
    dealer = "dealer" if job.unit == "hand" else "first dealer"
    if job.game.team_size > 1:
        return ["The first bidder's team", f"The {dealer}'s team"]
    roles = {0: " (first lead)", job.options.sides - 1: f" ({dealer})"}
    return [f"Seat {seat}{roles.get(seat, '')}" for seat in range(job.options.sides)]
