"""Opens a balance report: which rules to choose and at what price, or what each one changes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from simulator.reports import Chart, Column, Panels, Point, Row, Series, Table
from simulator.studies.balance import effects, ladder
from simulator.studies.balance.aims import MET, MISSED, Aim
from simulator.studies.balance.effects import COLOURS, GAIN, Effect, effects_of, price
from simulator.studies.balance.groups import EXPERT, MASTER
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.ranking import Judgement, Place
from simulator.studies.balance.results import CONTRADICTED, FIRM, Results
from simulator.studies.core.figure import Figure
from simulator.studies.core.runner import Section
from simulator.studies.core.vetting import NO_VERDICT
from simulator.studies.core.wording import as_row, capitalised, listed, some_of

NAMES = ("shortlist", "gains", "differences")
MOST_SHOWN, MOST_FIGURES, MOST_TOLD, MOST_WORDS = 6, 3, 2, 199

Claims = Sequence[Judgement | Effect]


def unjudged(results: Results) -> list[str]:
    """Say which variants have no verdict, and why."""
    by_flaw = defaultdict(list)
    for number, variant in enumerate(results.variants):
        by_flaw[results.flaw(number)].append(f'"{variant.label}"')
    return [
        f"There is no verdict on {some_of(labels, 'or', 2)}"
        f"{', nor on any change from the baseline' * (flaw == results.flaw(0))}: {flaw}."
        for flaw, labels in by_flaw.items()
        if flaw
    ]


def can_compare(results: Results) -> bool:
    return not results.flaw(0) and not all(map(results.flaw, results.others))


def sections(results: Results, aims: list[Aim], places: list[Place]) -> list[Section]:
    """Give the answer, what each variant gains and costs, and the ladder of players."""
    if not aims:
        places = sorted(places, key=lambda each: -_largest(results, each.variant))
    best, numbers = places[0], [each.variant for each in places]
    later: list[str] = []
    if not can_compare(results):
        findings = unjudged(results)[:1] or ["Only the baseline was finished."]
        title, numbers = "There is no verdict on any change", sorted(numbers)
    elif aims:
        findings, later = _recommendation(results, places)
        title = _title(results, best)
    else:
        findings, title = _overview(results, numbers), effects.largest_change(results)

    listing = numbers[:MOST_SHOWN] if 0 in numbers[:MOST_SHOWN] else [*numbers[: MOST_SHOWN - 1], 0]
    listing = listing if aims else sorted(listing)
    shortlist = [place for n in listing for place in places if place.variant == n]
    figures = _figures_shown(results, aims, listing)
    chart, table = _chart(results, figures, shortlist, title), _table(results, figures, shortlist)
    gains, everything = (
        effects.gains_table(results, listing, aims),
        effects.differences(results, places),
    )
    if aims or not gains.rows:
        first, second, question = table, gains, "What does each variant gain and cost?"
    else:
        first, second, question = gains, table, "How large are the changes?"
    is_crowded = len(places) > effects.MOST_COLUMNS
    shown, unshown = ([], [everything]) if is_crowded else ([everything], [])
    focus = numbers[0] if can_compare(results) else 0
    name = f"the {'recommended' if best.meets_all else 'nearest'} rules"
    name = name if aims and not results.is_named(focus) else results.mention(focus)
    climb, *more = ladder.sections(results, aims, focus, name)
    return [
        Section(first, [chart], findings),
        replace(climb, findings=[*later, *climb.findings]),
        *more,
        Section(second, shown, _rivals(results, best), question, unshown),
    ]


def shortened(shown: list[Section], notes: list[str]) -> list[Section]:
    """Keep the findings brief where rules have long names. Tables and titles still have it all."""
    shown = list(shown)

    def words() -> int:
        return len(" ".join([*notes, *(text for each in shown for text in each.findings)]).split())

    for number in reversed(range(1, len(shown))):
        while shown[number].findings and words() > MOST_WORDS:
            shown[number] = replace(shown[number], findings=shown[number].findings[:-1])
    return shown


def _largest(results: Results, number: int) -> float:
    """Add up a variant's changes in the main figures, in margins. The baseline comes last."""
    if not number:
        return -1
    found = effects_of(results, number, (), len(results.others))
    return sum(each.size if each.figure.is_headline else 0.01 for each in found)


def _overview(results: Results, numbers: list[int]) -> list[str]:
    findings, claims = [], list[Effect]()
    for number in [n for n in numbers if n and not results.flaw(n)][:MOST_TOLD]:
        if not (found := effects_of(results, number, (), len(results.others))):
            continue
        gains, costs = [x for x in found if x.worth == GAIN][:1], price(found)
        told = [*gains, *costs] or found[:2]
        words = listed(x.in_full for x in (gains or told))
        if gains and costs:
            words += f", at the price of {listed(x.phrase for x in costs)}"
        findings.append(f"With {results.mention(number)}, you get {words}.")
        claims += told
    if not findings:
        return [f"{effects.largest_change(results)}, {results.whom}."]
    return [*findings, _sureness(results, claims)]


def _recommendation(results: Results, places: list[Place]) -> tuple[list[str], list[str]]:
    """Give the three sentences of the answer, and any that must wait."""
    best = places[0]
    number, sureness = best.variant, _sureness(results, best.judgements)
    costs = price(effects_of(results, number, [each.aim for each in best.judgements]))
    paid = listed([costs[0].in_full, *(each.phrase for each in costs[1:])]) if costs else ""
    rules, which = results.clauses(number), results.mention(number)
    if rules:
        which = (
            f"{which}, in which {rules}"
            if results.is_named(number)
            else f"the game in which {rules}"
        )
    aims = "all your aims" if best.judgements[1:] else "your aim"
    if best.meets_all and not number:
        return [f"Keep {which}.", f"No change is needed to meet {aims}.", sureness], []
    if best.meets_all:
        choice = (
            f"Choose {which}" if results.is_named(number) else f"Change the rules so that {rules}"
        )
        how = f"This meets {aims} with the fewest changes"
        how = how if places[1].meets_all else f"Of the rules compared, only this meets {aims}"
        cost = f"at the price of {paid}" if paid else "at no clear price"
        return [f"{choice}.", f"{how}, {cost}.", sureness], []
    unmet = [each for each in best.judgements if each.standing != MET]
    unmet.sort(key=lambda each: (each.standing != MISSED, -each.shortfall))
    opening = f"No variant {'is sure to meet' if best.may_meet_all else 'meets'} {aims}"
    findings = [f"{opening}; the nearest is {which}.", _obstacle(results, number, unmet)]
    return (
        ([*findings, f"Its price is {paid}."], [sureness]) if paid else ([*findings, sureness], [])
    )


def _obstacle(results: Results, number: int, unmet: list[Judgement]) -> str:
    """Say what keeps a variant from meeting the first of these aims, and name the others."""
    first, is_master = unmet[0], unmet[0].firmness == CONTRADICTED
    aim, figure = first.aim.quoted, first.figure
    level = results.level(figure, number, MASTER if is_master else None)
    if first.standing == NO_VERDICT:
        text = f"There is no verdict on {aim}"
    elif is_master:
        text = f"Master and the experts disagree on {aim}, since master has {figure.words(level)}"
    elif first.standing == MISSED:
        text = f"It misses {aim}, with {figure.name} at {figure.amount(level.value)}"
    else:
        remedy = "more --replicates" if EXPERT in results.groups else "a larger -n"
        text = f"Whether it meets {aim} is too close to call, at {figure.words(level)}"
        text += f", though {remedy} may settle it"
    others = [each.aim.quoted for each in unmet[1:]]
    return text + (f"; nor is it shown to meet {some_of(others, 'or', 2)}." if others else ".")


def _sureness(results: Results, claims: Claims) -> str:
    """Say which of these verdicts are firm, since master agrees with the experts."""
    if EXPERT not in results.groups:
        return f"This is {results.whom}, and may not hold for other players."
    if MASTER not in results.groups:
        return "This is with experts in every seat, and is not firm, since master did not play."

    def about(firmness: str) -> list[str]:
        every = {x.figure: {y.firmness for y in claims if y.figure is x.figure} for x in claims}
        is_firm = firmness == FIRM
        return [
            x.name for x, own in every.items() if firmness in own and not (is_firm and own - {FIRM})
        ]

    firm, opposed = about(FIRM), about(CONTRADICTED)
    unsure = [x for x in dict.fromkeys(x.figure.name for x in claims) if x not in firm + opposed]
    parts = [f"confirms the verdict on {some_of(firm, most=2)}"] if firm else []
    parts += [f"contradicts the verdict on {some_of(opposed, most=2)}"] if opposed else []
    if unsure:
        parts += [f"plays too few hands to check {some_of(unsure, 'or', 2)}"]
    told = f"{listed(parts[:-1])}, but {parts[-1]}" if parts[1:] else parts[0]
    return f"These are experts' figures; the stronger master {told}."


def _rivals(results: Results, best: Place) -> list[str]:
    return [
        f"On {each.aim.quoted}, the first choice is too close to call against "
        f"{results.mention(each.rival)}."
        for each in best.judgements
        if each.rival is not None and can_compare(results)
    ][:1]


def _title(results: Results, best: Place) -> str:
    count, name = len(best.judgements), results.names[best.variant]
    if best.meets_all:
        return f"To meet {'every' if count > 1 else 'the'} aim, choose: {name}"
    return f"Nearest to the aims, and sure of {best.aims_met} of {count}: {name}"


def _figures_shown(results: Results, aims: list[Aim], numbers: list[int]) -> list[Figure[Runs]]:
    """Pick the aims' figures, and then the main figures that change most."""

    def movement(figure: Figure[Runs]) -> float:
        changes = [results.change(figure, n) for n in numbers if n]
        return max((abs(x.gap.value) / figure.margin for x in changes if x.is_material), default=0)

    main = sorted((x for x in results.figures if x.is_headline), key=movement, reverse=True)
    return list(dict.fromkeys([*(results.figure(x.key) for x in aims), *main]))[:MOST_FIGURES]


def _table(results: Results, figures: list[Figure[Runs]], places: list[Place]) -> Table:
    rows: list[Row] = []
    for place in places:
        row: Row = {"variant": capitalised(results.names[place.variant])}
        for figure in figures:
            row |= as_row(figure.key, results.level(figure, place.variant))
        met = f"{place.aims_met} of {len(place.judgements)}"
        rows.append(row | {"aims_met": NO_VERDICT if results.flaw(place.variant) else met})
    columns = [Column("variant", "Rules"), *(each.column for each in figures)]
    title = capitalised(results.whom)
    if aims := [each.aim.quoted for each in places[0].judgements]:
        columns.insert(1, Column("aims_met", "Aims met"))
        title = f"The best first, for {some_of(aims)}"
    if len(places) < len(results.variants):
        title += f" ({len(places)} of {len(results.variants)} variants)"
    return Table("shortlist", title, columns, rows, True)


def _chart(
    results: Results, figures: list[Figure[Runs]], places: list[Place], title: str
) -> Panels:
    aims, panels = [each.aim for each in places[0].judgements], []
    for figure in figures:
        bars = []
        for place in places:
            number = place.variant
            point = Point(capitalised(results.names[number]), *results.level(figure, number))
            bars.append(Series("", COLOURS.get(place.standing_on(figure)), [point]))
        wishes = ", ".join(f"aim: {x.wish(figure)}" for x in aims if x.key == figure.key)
        band = ladder.band(aims, figure)
        panels.append(Chart("", figure.heading, wishes, "", bars, scale=figure.scale, aim=band))
    caption = f"{capitalised(results.whom)}. Thin lines are 95% intervals."
    if any(figure.scale == "gap" for figure in figures):
        caption += " An edge is in points of win share."
    if aims:
        caption += " Green meets the aim, orange misses it, and grey is undecided or has no aim."
    return Panels("shortlist", title, caption, panels, side_by_side=True)
