"""Puts a crib into the tables, charts and sentences of a report."""

from simulator import auction
from simulator.auction import PASS, STRAINS
from simulator.catalog.troika.bids import counts
from simulator.catalog.troika.bids.counts import (
    FIVE,
    FIVE_OUTSIDE,
    SIDE_ACES,
    SIDE_THREE,
    SUIT,
    TRUMP_ACE,
)
from simulator.catalog.troika.bids.crib import Crib, sure_bid
from simulator.catalog.troika.bids.forced_bids import PLACE, STANDING, call_name
from simulator.catalog.troika.bids.forcing import line_in_words
from simulator.catalog.troika.bids.lines import runs
from simulator.reports import Column, HeatMap, Row, Table, Tile
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import capitalised, listed

KEYS = "suit", "no_trump", "low_no_trump"  # By strain.
ADVICE_KEYS = "advice", *KEYS[1:]
CHARTS = "crib", "crib_no_trump", "crib_low_no_trump"
NAMES = (*CHARTS, *(f"{key}_count" for key in KEYS), "count_changes", "crib_cells")
TERMS = {
    "suit count": "a score for your hand with your longest suit as trumps, from the table.",
    "bidding card": "one page that says what to bid, by your count, your place in the bidding "
    "and the highest bid so far.",
    "side ace": "an ace outside trumps.",
    "5H": "the 5 of hearts.",
    "3S": "the 3 of spades.",
}
CLOSE = "?"
FIRST_TO_SPEAK = 0  # This is its line.


def sections(crib: Crib, result: str, whom: str) -> list[Section]:
    """Give the answer and then the detail. `result` and `whom` are sentences about its trial."""
    findings = [f"{_opening(crib)}.", result, *surprises(crib)]
    made = [Section(count_table(crib, SUIT), _chart(crib, SUIT, whom), findings)]
    for strain in crib.strains[1:]:
        question = f"When should I bid {STRAINS[strain].name}?"
        made.append(Section(count_table(crib, strain), _chart(crib, strain, whom), [], question))
    if (changes := changes_table(crib)).rows:
        made.append(
            Section(changes, question="How do the score and the other bids change the count?")
        )
    lines = Section(_lines(crib), [], sure_hand(crib), "What should I bid in each place?")
    return [*made, lines, Section(_cells(crib))]


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def count_table(crib: Crib, strain: int) -> Table:
    labels = counts.term_labels(counts.scheme_for(crib.rules))[strain]
    rows: list[Row] = [
        {"for": label.full, "add": weight}
        for label, weight in zip(labels, crib.weights[strain].tolist(), strict=False)
        if weight
    ]
    columns = [Column("for", "For"), Column("add", "Add", "count")]
    title = f"{capitalised(STRAINS[strain].name)} count"
    return Table(f"{KEYS[strain]}_count", title, columns, rows, headline=bool(rows))


def changes_table(crib: Crib) -> Table:
    labels = counts.condition_labels(counts.scheme_for(crib.rules))
    changes = crib.weights[crib.strains, counts.TERMS :].T.tolist()
    rows: list[Row] = [
        {"when": label} | {KEYS[n]: x for n, x in zip(crib.strains, own, strict=True)}
        for label, own in zip(labels, changes, strict=True)
        if any(own)
    ]
    columns = [Column(KEYS[n], capitalised(STRAINS[n].name), "count") for n in crib.strains]
    title = "Then add, for all that apply"
    return Table("count_changes", title, [Column("when", "When"), *columns], rows, headline=True)


def surprises(crib: Crib) -> list[str]:
    """Point out where the suit count differs from what a hand's tricks and points would suggest."""
    places = [TRUMP_ACE, SIDE_ACES, FIVE, FIVE_OUTSIDE, SIDE_THREE]
    trump_ace, ace, five, outside, three = crib.weights[SUIT, places]
    five_scores = crib.rules.five_value > 0
    found = {
        "a side ace adds nothing": ace == 0,
        "a side ace counts against you": ace < 0 <= trump_ace,
        "every ace counts against you": max(ace, trump_ace) < 0,
        "5H counts against you": five_scores and five < 0,
        "5H counts against you outside trumps": five_scores and outside < 0 == five,
        "3S counts for you": crib.rules.three_value < 0 < three,
    }
    clauses = [clause for clause, holds in found.items() if holds]
    reason = "The suit count measures what a suit bid gains over passing"
    return [f"{reason}, so {listed(clauses)}."] if clauses else []


def sure_hand(crib: Crib) -> list[str]:
    if not (bid := sure_bid(crib.rules)):
        return []
    as_dealer = ", or as dealer the least no-trump that you may" * crib.rules.overtricks
    return [
        "With eight sure tricks, such as four aces and four kings, "
        f"bid {call_name(bid)} if it is legal{as_dealer}."
    ]


def _steps(crib: Crib, line: int, strain: int) -> list[tuple[int, int]]:
    """List the calls along a line, each with the count at which it starts."""
    cells = crib.calls[line, strain].tolist()
    return [(call, crib.counts(strain)[run.start]) for call, run in runs(cells)]


def _advice(crib: Crib, line: int, strain: int) -> str:
    (first, _), *later = _steps(crib, line, strain)
    steps = [f"{call_name(call)} from {count}" for call, count in later]
    if not steps:
        return f"always {call_name(first)}" if first else "never"
    return "; ".join([call_name(first), *steps] if first else steps)


def _opening(crib: Crib) -> str:
    if FIRST_TO_SPEAK not in crib.lines:
        return "Speaking first, pass"
    others = [
        f"{STRAINS[strain].name} {_from(crib, strain, start)}"
        for strain in reversed(crib.strains[1:])
        for start in [count for call, count in _steps(crib, FIRST_TO_SPEAK, strain) if call][:1]
    ]
    unless = f"; but bid {listed(others, 'or')}" if others else ""
    return f"Speaking first, {_first_line(crib, SUIT)}{unless}"


def _from(crib: Crib, strain: int, count: int) -> str:
    is_lowest = count == crib.least[strain]
    return "on any count" if is_lowest else f"from a {STRAINS[strain].name} count of {count}"


def _first_line(crib: Crib, strain: int) -> str:
    steps = _steps(crib, FIRST_TO_SPEAK, strain)
    if not (bids := [(call_name(call), count) for call, count in steps if call > PASS]):
        return f"no {STRAINS[strain].name} bid is shown to pay"
    (lowest, start), *higher = bids
    parts = [f"{lowest} {_from(crib, strain, start)}", *(f"{x} from {n}" for x, n in higher)]
    return f"bid {listed(parts)}"


def tiles(crib: Crib, strain: int) -> list[list[Tile]]:
    """Make a tile for each line and column. A bid in the strain itself shows only its level."""
    least_level = auction.level_of(crib.rules.bids & -crib.rules.bids)

    def tile(call: int, is_close: bool) -> Tile:
        if call <= PASS:
            return Tile(CLOSE * is_close)
        level = auction.level_of(call)
        text = str(level) if call & STRAINS[strain].bids else call_name(call)
        return Tile(text + CLOSE * is_close, "", strain, min(0.3 + 0.2 * (level - least_level), 1))

    calls, is_close = (x[crib.lines, strain].tolist() for x in (crib.calls, crib.is_close))
    return [list(map(tile, *row, strict=True)) for row in zip(calls, is_close, strict=True)]


def column_labels(crib: Crib, strain: int) -> list[str]:
    first, *middle, last = crib.counts(strain)
    return [f"≤{first}", *map(str, middle), f"{last}+"]


def line_labels(crib: Crib) -> list[tuple[str, str]]:
    labels = map(line_in_words, crib.lines)
    return [(place, standing.replace("none", "no bid yet")) for place, standing in labels]


def _chart(crib: Crib, strain: int, whom: str) -> list[HeatMap]:
    if not crib.lines:
        return []
    name, later = STRAINS[strain].name, [STRAINS[n].name for n in crib.strains if n > strain]
    blank = "a pass" if strain == SUIT else f"no {name} bid"
    caption = f"A blank is {blank}, and {CLOSE} marks a close call. "
    caption += f"Any bid from the {listed(later, 'or')} count comes first. " if later else ""
    adding = "; ".join(f"{x['for']} {signed(x['add'])}" for x in count_table(crib, strain).rows)
    chart = HeatMap(
        CHARTS[strain],
        f"Speaking first, {_first_line(crib, strain)}",
        caption + whom,
        "Your place, and the highest bid so far",
        [", ".join(label) for label in line_labels(crib)],
        f"{capitalised(name)} count",
        column_labels(crib, strain),
        tiles(crib, strain),
        compact=True,
        footnote=f"Count: {adding}.",
    )
    return [chart]


def _lines(crib: Crib) -> Table:
    rows: list[Row] = [
        dict(zip(("seat", "standing"), line_in_words(line), strict=True))
        | {ADVICE_KEYS[strain]: _advice(crib, line, strain) for strain in crib.strains}
        for line in crib.lines
    ]
    columns = [Column(ADVICE_KEYS[n], f"By {STRAINS[n].name} count") for n in crib.strains]
    title = '"7 from 9" means bid 7 with a count of 9 or more'
    title += ". Take the last column that gives a bid" * (len(columns) > 1)
    return Table("crib", title, [PLACE, STANDING, *columns], rows, headline=bool(rows))


def _cells(crib: Crib) -> Table:
    rows: list[Row] = [
        dict(zip(("seat", "standing"), line_in_words(line), strict=True))
        | {"strain": STRAINS[strain].name, "count": count}
        | {"bid": call_name(call) if call else "none", "close": is_close}
        for line in crib.lines
        for strain in crib.strains
        for count, call, is_close in zip(
            crib.counts(strain),
            crib.calls[line, strain].tolist(),
            crib.is_close[line, strain].tolist(),
            strict=True,
        )
    ]
    columns = [
        Column("strain", "Strain"),
        Column("count", "Count", "count"),
        Column("bid", "Bid"),
        Column("close", "Close call"),
    ]
    return Table("crib_cells", "Every cell of the bidding card", [PLACE, STANDING, *columns], rows)
