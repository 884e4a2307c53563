"""The inventor's claims about Treason, put to the test.

A claim has parts, each a gap in win share that should be more than a point. It is supported if all
are, and contradicted if any is the other way round.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple, cast

from simulator.cards import RANK_LETTERS, RANKS
from simulator.games.options import Layer
from simulator.games.probing import examine
from simulator.games.treason.options import TreasonOptions
from simulator.players.player import Player
from simulator.reports import Chart, Column, Panels, Point, Row, Series, Table
from simulator.stats.intervals import Estimate, Reading, interval
from simulator.stats.verdicts import Verdict
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.runner import Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import as_row, listed, role
from simulator.studies.effects.arms import Comparison
from simulator.studies.effects.buckets import Where
from simulator.studies.tactics.design import Design

NAMES = ("claims", "claim_parts", "claims_by_player")
SUPPORTED, CONTRADICTED = "supported", "contradicted"
YES, NO, UNSURE = "yes", "no", "unsure"
MANY = 2  # The top two labels of an axis count as many cards. That is about a fifth of hands.
TACTICS = ("kirby", "retter")
SHEDDING, HOLDING = "shedders", "holders"  # These name the fields that a Retter is tested against.


class Part(NamedTuple):
    name: str
    read: Callable[[], Reading]
    bound: int = 1


class Claim(NamedTuple):
    number: str
    text: str
    base: str
    parts: list[Part]


def _suits(
    there: Comparison, elsewhere: Comparison, names: tuple[str, str], *wheres: Where | None
) -> list[Part]:
    """A tactic suits a case if it pays there, and pays more there than elsewhere."""
    here, other = wheres or (None, None)
    return [
        Part(
            names[0].replace(" or more", "+"),
            lambda: there.read(WIN_SHARE, here),
        ),
        Part(
            f"that, less {names[1]}",
            lambda: there.read(WIN_SHARE, here) - elsewhere.read(WIN_SHARE, other),
            bound=2,
        ),
    ]


def is_usual_study(design: Design) -> bool:
    setting, is_usual = design.setting, tuple(each.name for each in design.tactics) == TACTICS
    # The claims are about treason cards, which a trick rule may have replaced with others.
    is_usual &= not examine(setting.game, setting.options).rule_cards
    return is_usual and not (design.against or setting.holding)


def arrange(design: Design) -> Callable[[Runner], list[Section]] | None:
    """Add the arms that the claims need, and give what reports them."""
    if not is_usual_study(design):
        return None
    claims = [claim for test in (_kirby, _retter, _styles) for claim in test(design)]
    return lambda _: sections(claims)


def _kirby(design: Design) -> Iterator[Claim]:
    for letter, key in zip("ab", ("trumps", "aces_and_kings"), strict=True):
        for base in design.bases:
            worth = design.trial(design.tactics[0], base).worth
            (axis,) = (axis for axis in worth.arm.buckets.axes if axis.key == key)
            if len(axis.labels) > 2:
                cards = key.replace("_", " ")
                few, many = list(axis.labels[:-MANY]), list(axis.labels[-MANY:])
                names = f"with {many[0]} or more {cards}", "with fewer"
                parts = _suits(worth, worth, names, {key: many}, {key: few})
                yield Claim(f"1{letter}", f"A Kirby suits many {cards}", base.name, parts)


def _retter(design: Design) -> Iterator[Claim]:
    retter = design.tactics[1]
    for base in design.bases:
        there, elsewhere = (
            design.trial(retter, base, field).worth for field in (HOLDING, SHEDDING)
        )
        parts = _suits(there, elsewhere, (f"against {HOLDING}", f"against {SHEDDING}"))
        yield Claim("2a", "A Retter suits held-back queens", base.name, parts)
    if harsher := _with_more_treason(design.setting):
        # An expert would have to be trained for those rules.
        for base in (each for each in design.bases if not each.has_weights):
            yield _in_low_scoring(design, retter, base, *harsher)


def _with_more_treason(setting: Setting) -> tuple[Setting, str] | None:
    options = cast(TreasonOptions, setting.options)
    cards = options.in_force("hand").treason_cards
    for rank in (9, 8, 7):  # A Retter plays aces and kings, so they must stay harmless.
        if RANKS[rank] & ~cards:
            more = {"treason_cards": f"{options.treason_cards}+{RANK_LETTERS[rank]}"}
            harsher = options.read(Layer(dict(options)), Layer(more))
            return replace(setting, options=harsher), f"treason_cards={harsher.treason_cards}"
    return None


def _in_low_scoring(
    design: Design, retter: Player, base: Player, harsher: Setting, rule: str
) -> Claim:
    low, usual = design.trial(retter, base, setting=harsher), design.trial(retter, base)
    parts = _suits(low.worth, usual.worth, (f"with {rule}", "with the usual rules"))
    return Claim("2b", "A Retter suits low-scoring games", base.name, parts)


def _styles(design: Design) -> Iterator[Claim]:
    styles = design.setting.players(["hearts", "whist"])
    for base in design.bases:
        if base.name not in ("hearts", "whist"):
            yield _against_styles(design, base, styles)


def _against_styles(design: Design, base: Player, styles: list[Player]) -> Claim:
    own, *others = (design.arms.add(design.setting, each, [base]) for each in (base, *styles))
    gains = [Comparison(x.name, own, arm) for x, arm in zip(styles, others, strict=True)]
    parts = [Part(f"over {x.name}", partial(x.read, WIN_SHARE)) for x in gains]
    return Claim("3", "Hearts and whist styles have problems", base.name, parts)


class Tested(NamedTuple):
    claim: Claim
    gaps: list[Estimate]

    @property
    def verdict(self) -> str:
        verdicts = {WIN_SHARE.verdict(gap) for gap in self.gaps}
        if Verdict.WORSE in verdicts:
            return CONTRADICTED
        if verdicts == {Verdict.BETTER}:
            return SUPPORTED
        return str((Verdict.SAME if Verdict.SAME in verdicts else Verdict.UNDECIDED).value)

    @property
    def in_a_word(self) -> str:
        """A claim fails if any part is sure to be too small, even when its verdict is unsettled."""
        if self.verdict == SUPPORTED:
            return YES
        return NO if any(gap.high <= WIN_SHARE.margin for gap in self.gaps) else UNSURE

    @property
    def parts(self) -> list[tuple[Part, Estimate]]:
        return list(zip(self.claim.parts, self.gaps, strict=True))


def sections(claims: list[Claim]) -> list[Section]:
    # Any one part can contradict a claim, so the intervals allow for there being several.
    tested = [
        Tested(x, [interval([y.read()], comparisons=len(x.parts), bound=y.bound) for y in x.parts])
        for x in claims
    ]
    by_number = [list(own) for _, own in groupby(tested, lambda each: each.claim.number)]
    summary = [_about(each.claim) | {"verdict": each.verdict} for each in tested]
    details = [
        _about(each.claim) | {"part": part.name} | as_row("win_share", gap)
        for each in tested
        for part, gap in each.parts
    ]
    number, base = Column("claim", "Claim"), Column("base", "Base")
    verdicts = [number, Column("text", "Says"), base, Column("verdict", "Verdict")]
    parts = [number, base, Column("part", "Part"), WIN_SHARE.column]
    chart = _chart([own[0] for own in by_number], tested)
    return [
        _by_player(by_number),
        Section(
            Table("claims", "The inventor's claims", verdicts, summary), unshown_charts=[chart]
        ),
        Section(Table("claim_parts", "The parts of each claim", parts, details)),
    ]


def _about(claim: Claim) -> Row:
    return {"claim": claim.number, "text": claim.text, "base": claim.base}


def _by_player(by_number: list[list[Tested]]) -> Section:
    bases = list(dict.fromkeys(each.claim.base for own in by_number for each in own))
    keys = {base: f"verdict_{number}" for number, base in enumerate(bases, start=1)}
    rows: list[Row] = [
        {"text": own[0].claim.text}
        | dict.fromkeys(keys.values(), "not tested")
        | {keys[each.claim.base]: each.in_a_word for each in own}
        for own in by_number
    ]
    columns = [
        Column("text", "His claim"),
        *(Column(key, f"For {role(x)}") for x, key in keys.items()),
    ]
    scores = []
    for base in bases[:2]:
        words = [each.in_a_word for own in by_number for each in own if each.claim.base == base]
        scores.append(f"{words.count(YES)} of {len(words)} for {role(base)}")
    finding = f"Of his claims, these runs bear out {listed(scores)}."
    title = "Does it hold? Here always playing a tactic is compared with never playing it"
    table = Table("claims_by_player", title, columns, rows, headline=True)
    return Section(table, [], [finding], "Was the game's inventor right?")


def _row(tested: Tested, part: Part) -> str:
    return f"{tested.claim.base}, {part.name}" if part is tested.claim.parts[0] else part.name


def _chart(shown: list[Tested], tested: list[Tested]) -> Panels:
    bases = list(dict.fromkeys(each.claim.base for each in shown))
    panels = [
        Chart(
            "",
            f"{each.claim.text}: {each.verdict}",
            "",
            "",
            [
                Series(
                    "",
                    bases.index(each.claim.base),
                    [Point(_row(each, part), *gap) for part, gap in each.parts],
                )
            ],
            par=0,
            scale="gap",
        )
        for each in shown
    ]
    verdicts = {base: [x.verdict for x in tested if x.claim.base == base] for base in bases}
    scores = listed(f"{x.count(SUPPORTED)} of {len(x)} for {base}" for base, x in verdicts.items())
    return Panels(
        "claims",
        f"The inventor's claims that are supported: {scores}",
        "A claim needs each of its parts to be more than 1 point above zero.",
        panels,
        "Points of win share",
    )
