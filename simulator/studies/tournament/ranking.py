"""Who does best over all, who beats whom, and where that goes round in a circle."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, permutations

import numpy as np

from simulator.reports import Chart, Column, HeatMap, Point, Series, Table, Tile
from simulator.stats.intervals import Estimate, difference, rate
from simulator.stats.verdicts import Verdict, verdict
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import as_row, counted, how_sure, plural, some_of
from simulator.studies.tournament.payoffs import Payoffs

NAMES = ("ranking", "head_to_head", "line_ups", "circles")
GLOSSARY = {
    "Ranking": "By win share when each opponent is drawn at random from all the entrants, itself "
    "included. It depends on who else entered.",
    "Beats": "At tables of just the two, filled at random, one's win share is more than 1 point "
    "above the other's, even at the low end of an interval that allows for every pair.",
}
DEEPEST = 0.6  # A gap of this many times par gets the full colour.

Margins = dict[tuple[int, int], Estimate]


def sections(payoffs: Payoffs) -> list[Section]:
    count = len(payoffs.names)
    overall = [payoffs.against(n, np.full(count, 1 / count)) for n in range(count)]
    order = sorted(range(count), key=lambda n: -overall[n].value)
    pairs, margins = count * (count - 1) // 2, {}
    for one, other in permutations(range(count), 2):
        halves = np.bincount([one, other], minlength=count) / 2
        ours, theirs = (payoffs.against(each, halves) for each in (one, other))
        margins[one, other] = difference(ours, theirs, pairs)
    lead = difference(overall[order[0]], overall[order[1]], pairs)
    made = [
        _ranking(payoffs, order, [rate(each) for each in overall], lead, margins),
        _head_to_head(payoffs, order, margins),
        _circles(payoffs, margins),
        _line_ups(payoffs),
    ]
    return [replace(each, is_about_players=True) for each in made]


def _beats(margins: Margins, one: int) -> list[int]:
    return [b for (a, b), gap in margins.items() if a == one and verdict(gap) is Verdict.BETTER]


def _undecided(margins: Margins) -> list[tuple[int, int]]:
    return [
        (a, b) for (a, b), gap in margins.items() if a < b and verdict(gap) is Verdict.UNDECIDED
    ]


def _ranking(
    payoffs: Payoffs, order: list[int], shares: list[Estimate], lead: Estimate, margins: Margins
) -> Section:
    names, units = payoffs.names, plural(payoffs.unit)
    rows = [
        {"rank": rank, "strategy": names[n]}
        | as_row("win_share", shares[n])
        | {"beats": len(_beats(margins, n))}
        for rank, n in enumerate(order, start=1)
    ]
    first, second = names[order[0]], names[order[1]]
    standing = f"{first} is the best of these {len(names)} strategies"
    if not lead.is_clear:
        standing = f"{first} and {second} cannot be told apart at the top"
    findings = [
        f"{standing}.",
        f"Against opponents drawn from all of them, the win share of {first} is "
        f"{shares[order[0]].value:.1%}, where an equal share is {payoffs.par:.1%}.",
        how_sure(lead, payoffs.deals, "Its lead"),
    ]
    columns = [
        Column("rank", "Rank", "count"),
        Column("strategy", "Strategy"),
        Column("win_share", "Win share", "percent"),
        Column("beats", "Others it beats", "count"),
    ]
    bars = [
        Series("", 0 if n == order[0] and lead.is_clear else None, [Point(names[n], *shares[n])])
        for n in order
    ]
    caption = "Each plays every mix of the others, and of itself, on the same deals."
    chart = Chart("ranking", standing, caption, f"Win share (% of {units})", bars, par=payoffs.par)
    table = Table("ranking", f"{units.capitalize()} won against all comers", columns, rows, True)
    return Section(table, [chart], findings)


def _head_to_head(payoffs: Payoffs, order: list[int], margins: Margins) -> Section:
    names, par, others = payoffs.names, payoffs.par, payoffs.sides - 1
    shares = {
        (a, b): rate(payoffs.read(payoffs.shares[a][(b,) * others]))
        for a, b in permutations(order, 2)
    }

    def tile(one: int, other: int) -> Tile:
        if one == other:
            return Tile("")
        gap = shares[one, other].minus(par)
        strength = (gap.low > 0) * (0.25 + gap.value / (DEEPEST * par))
        return Tile(f"{shares[one, other].value:.0%}", strength=strength)

    rows = [
        {"strategy": names[a], "against": names[b]}
        | as_row("win_share", share)
        | as_row("margin", margins[a, b])
        for (a, b), share in shares.items()
    ]
    columns = [
        Column("strategy", "Strategy"),
        Column("against", "Against"),
        Column("win_share", "Win share", "percent"),
        Column("margin", "Margin at mixed tables, points", "gap"),
    ]
    best = max(order, key=lambda n: len(_beats(margins, n)))
    beaten = len(_beats(margins, best))
    title = f"{names[best]} clearly beats {beaten} of the other {len(names) - 1}"
    if beaten == len(names) - 1:
        title = f"{names[best]} beats every other strategy"
    elif not beaten:
        title = f"No strategy {'is shown to beat' if _undecided(margins) else 'beats'} another"
    chart = HeatMap(
        "head_to_head",
        title,
        f"The win share of the strategy on the left, with the one below in every other seat. "
        f"Shaded is more than an equal share, which is {par:.1%}.",
        "This strategy",
        [names[n] for n in order],
        "Against",
        [names[n] for n in order],
        [[tile(one, other) for other in order] for one in order],
    )
    return Section(
        Table("head_to_head", "Each against each", columns, rows),
        [chart],
        [f"{title}."],
        "Who beats whom?",
    )


def circles(beats: list[list[int]]) -> list[tuple[int, ...]]:
    """Find the shortest circle through each victory, each starting from its lowest number."""
    found = set()
    for start, victims in enumerate(beats):
        for circle in (next(_ways_back(beats, (start, victim)), ()) for victim in victims):
            first = circle.index(min(circle)) if circle else 0
            found.add(circle[first:] + circle[:first])
    return sorted(found - {()}, key=lambda circle: (len(circle), circle))


def _ways_back(beats: list[list[int]], opening: tuple[int, int]) -> Iterator[tuple[int, ...]]:
    paths, seen = deque[tuple[int, ...]]([opening]), set(opening)
    while paths:
        path = paths.popleft()
        if path[0] in beats[path[-1]]:
            yield path
        paths += [(*path, each) for each in beats[path[-1]] if each not in seen]
        seen.update(beats[path[-1]])


def _circles(payoffs: Payoffs, margins: Margins) -> Section:
    rows = []
    for circle in circles([_beats(margins, n) for n in range(len(payoffs.names))]):
        closed = (*circle, circle[0])
        narrowest = min(margins[pair] for pair in pairwise(closed))
        words = " beats ".join(payoffs.names[n] for n in closed)
        rows.append({"circle": words} | as_row("narrowest", narrowest))
    findings = [
        "No strategies are shown to beat each other in a circle, as in rock, paper, scissors."
    ]
    if rows:
        count, shortest = counted(len(rows), "circle"), rows[0]["circle"]
        findings = [f"The results go round in {count}, such as this: {shortest}."]
    if pairs := [f"{payoffs.names[a]} against {payoffs.names[b]}" for a, b in _undecided(margins)]:
        findings.append(f"Too close to call: {some_of(pairs, most=2)}.")
    columns = [Column("circle", "Circle"), Column("narrowest", "Narrowest margin, points", "gap")]
    return Section(Table("circles", "Circles", columns, rows), [], findings)


def _line_ups(payoffs: Payoffs) -> Section:
    rows = [
        {"strategy": name, "against": " + ".join(payoffs.names[n] for n in rivals)}
        | as_row("win_share", rate(payoffs.read(share)))
        for number, (name, own) in enumerate(zip(payoffs.names, payoffs.shares, strict=True))
        for rivals, share in sorted(own.items())
        if set(rivals) != {number}
    ]
    columns = [
        Column("strategy", "Strategy"),
        Column("against", "Against"),
        Column("win_share", "Win share", "percent"),
    ]
    return Section(Table("line_ups", "Every line-up", columns, rows))
