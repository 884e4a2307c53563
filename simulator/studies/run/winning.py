"""Who wins: by strategy, and by seat."""

from reports.content import Chart, Column, Point, Row, Series, Table
from simulator.stats.intervals import Estimate, rate
from simulator.stats.verdicts import Verdict, verdict
from simulator.studies.run.outcomes import Outcomes
from simulator.studies.run.section import Played, Section
from simulator.studies.wording import (
    against_par,
    as_row,
    judgement,
    listed,
    percent_range,
    plural,
    points,
)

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
        finding = (
            f"{names[0]} plays every seat, so its win share is par. Name an opponent to test it."
        )
    else:
        gap, field = shares[0].minus(par), listed(names[1:])
        title = _headline(names[0], gap)
        finding = f"{names[0]} has a win share of {shares[0].value:.1%} against {field}, "
        finding += f"{against_par(gap)}. " + judgement(
            gap,
            played.deals,
            better="It is better than this field.",
            worse="It is worse than this field.",
            same="That is no material difference",
        )
    rows = [
        {"strategy": name} | _results(contests[number,], share)
        for number, (name, share) in enumerate(zip(names, shares, strict=True))
    ]
    ties = rate(contests.ties)
    return Section(
        Table(
            "strategies",
            f"{units.capitalize()} won, by strategy (par {par:.1%}; 95% intervals)",
            [Column("strategy", "Strategy"), *RESULT_COLUMNS],
            rows,
            headline=True,
        ),
        Chart(
            "win_share",
            title,
            "Each strategy's win share for one seat, with its 95% interval.",
            f"Win share (% of {units})",
            [Series(name, n, [Point(name, *shares[n])]) for n, name in enumerate(names)],
            par=par,
        ),
        [
            finding,
            f"{ties.value:.1%} of {units} have no sole winner ({percent_range(ties)}).",
        ],
    )


def by_seat(played: Played) -> Section:
    contests, par, unit = played.outcomes("contests"), played.par, played.job.unit
    seats = [contests[:, seat] for seat in range(played.job.options.players)]
    shares = [rate(seat.share) for seat in seats]
    labels = [_seat_label(seat, len(seats), unit) for seat in range(len(seats))]
    # The seat that stands out is picked from several, so its interval allows for that.
    gaps = [rate(seat.share, comparisons=len(seats)).minus(par) for seat in seats]
    odd = max(range(len(seats)), key=lambda seat: abs(gaps[seat].value))
    deciding = max(gaps, key=lambda gap: max(-gap.low, gap.high))
    if verdict(gaps[odd]) is Verdict.SAME and verdict(deciding) is not Verdict.SAME:
        odd = gaps.index(deciding)
    gap = gaps[odd]
    finding = f"{labels[odd]} stands out most, {against_par(gap)}. " + judgement(
        gap,
        played.deals,
        better="That seat has a real edge.",
        worse="That seat is a real handicap.",
        same="No seat has a material edge",
    )
    title = _headline(f"Seat {odd}", gap)
    if verdict(gap) is Verdict.SAME:
        title = "Every seat is within 1 point of par"
    elif gap.low <= 0 <= gap.high:
        title = "No seat is clearly away from par"
    return Section(
        Table(
            "seats",
            f"{plural(unit).capitalize()} won, by seat (seat 0 leads first)",
            [Column("seat", "Seat"), *RESULT_COLUMNS],
            [{"seat": n} | _results(seat, shares[n]) for n, seat in enumerate(seats)],
            headline=True,
        ),
        Chart(
            "seats",
            title,
            "Each seat's win share, whoever sits there, with its 95% interval.",
            f"Win share (% of {plural(unit)})",
            [Series("", None, [Point(label, *shares[n]) for n, label in enumerate(labels)])],
            par=par,
        ),
        [finding],
    )


def _results(outcomes: Outcomes, share: Estimate) -> Row:
    wins, ties = as_row("win_rate", rate(outcomes.wins)), as_row("tie_rate", rate(outcomes.ties))
    return wins | ties | as_row("win_share", share)


def _headline(subject: str, gap: Estimate) -> str:
    if gap.low <= 0 <= gap.high:
        return f"{subject} is not clearly away from par"
    return f"{subject} is {points(gap.value)} {'above' if gap.value > 0 else 'below'} par"


def _seat_label(seat: int, seats: int, unit: str) -> str:
    roles = {0: " (first lead)", seats - 1: " (dealer)" if unit == "hand" else " (first dealer)"}
    return f"Seat {seat}{roles.get(seat, '')}"
