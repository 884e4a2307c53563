"""Lays a crib out as the bidding card, with all that a player needs in order to follow it."""

import re
from dataclasses import replace

import numpy as np

from simulator import cards, spelling
from simulator.auction import PASS, STRAINS, SUIT_BIDS
from simulator.catalog.troika.bids import counts, crib_report
from simulator.catalog.troika.bids.counts import CONDITIONS, LOW, SUIT, TERMS
from simulator.catalog.troika.bids.crib import COLUMNS, Crib, is_sure
from simulator.catalog.troika.bids.crib_report import CLOSE, FIRST_TO_SPEAK, signed
from simulator.catalog.troika.bids.forced_bids import call_name
from simulator.catalog.troika.bids.forcing import Turns, line_in_words
from simulator.games.troika.options import NEVER, PRESETS
from simulator.reports import Card, Column, Grid, Table, folder
from simulator.studies.core.setting import Setting
from simulator.studies.core.vocabulary import changes_in_words, rule_in_words
from simulator.studies.core.wording import capitalised, listed

NAMES = (folder.CARD,)
ALWAYS_STATED = "min_bid", "dealer", "all_pass", "no_trump_multiplier", "target"
CANDIDATES = 4000  # The worked hands are picked from so many turns.


def make(crib: Crib, turns: Turns, setting: Setting, source: str) -> Card:
    tables = [crib_report.count_table(crib, strain) for strain in crib.strains]
    grids = [
        Grid(
            f"{capitalised(STRAINS[strain].name)} bid, by count",
            crib_report.column_labels(crib, strain),
            crib_report.tiles(crib, strain),
        )
        for strain in crib.strains
    ]
    changes = crib_report.changes_table(crib)
    return Card(
        f"Troika bidding card: {_name_of_rules(setting)} rules",
        _rules(setting),
        _steps(crib),
        [_as_printed(table) for table in (*tables, changes) if table.rows],
        ("Place", "Highest bid"),
        crib_report.line_labels(crib),
        grids,
        [_with_symbols(note) for note in _notes(crib)],
        [_worked(crib, turns, turn) for turn in _worth_showing(crib, turns)],
        source,
    )


def _name_of_rules(setting: Setting) -> str:
    usual = dict(setting.options.read())
    changed = {key: value for key, value in setting.options if value != usual[key]}
    presets = (name.capitalize() for name, own in PRESETS.items() if own == changed)
    return next(presets, "house" if changed else "standard")


def _rules(setting: Setting) -> str:
    game, options, unit = setting.game, setting.options, setting.unit
    keys = [key for key in ALWAYS_STATED if key not in options.unused_in(unit)]
    stated = [rule_in_words(game, options, key) for key in keys]
    clauses = dict.fromkeys([*stated, *changes_in_words(game, options, unit)])
    return f"{capitalised('; '.join(clauses))}." + " It is for single hands." * (unit == "hand")


def _steps(crib: Crib) -> list[str]:
    rules, several = crib.rules, len(crib.strains) > 1
    when = " after the pass to partner" * bool(rules.pass_cards)
    when += ", without the kitty" * rules.kitty
    counting = (
        f"Count your hand{when}; a card can score on several lines. Trumps will be your longest "
        "suit, or of equal suits the one with the higher cards."
    )
    reading = "In your row, read off the bid under "
    if several:
        order = ", then ".join(STRAINS[strain].name for strain in reversed(crib.strains))
        reading += f"each count in turn: {order}. Make the first bid that you find."
    else:
        reading += "your count."
    reading += " With no bid there, or no row, pass if you may, and otherwise bid the least."
    naming = ["After the kitty, name what is then your longest suit as trumps."] * rules.kitty
    return [counting, reading, *naming]


def _notes(crib: Crib) -> list[str]:
    rules, notes = crib.rules, crib_report.sure_hand(crib)
    if not (rules.overtricks or rules.has_hand_rule) and rules.target != NEVER:
        notes.append("As dealer, bid no higher in a strain than would win you the match.")
    if LOW in crib.strains:
        best, second, third = (" ".join(cards.names(x)) for x in counts.scheme_for(rules).low_tops)
        notes.append(
            f"At low no-trump the best cards are {best}, the second best {second}, "
            f"and the third best {third}."
        )
    left_out = [strain for n, strain in enumerate(STRAINS) if n not in crib.strains]
    if unproven := [strain.name for strain in left_out if rules.bids & strain.bids]:
        notes.append(f"No count showed that {listed(unproven, 'or')} pays, so none is given.")
    opening = crib.calls[FIRST_TO_SPEAK].any(axis=1)
    if unopened := [STRAINS[n].name for n in crib.strains[1:] if not opening[n]]:
        notes.append(f"No count showed that {listed(unopened, 'or')} is the best first call.")
    close = f"{CLOSE} marks a close call: a step higher or lower may be as good. "
    close += "Alone, it is not a bid."
    close += " A team needs the points from its score to the target." * (rules.target != NEVER)
    return [close, *notes, *crib_report.surprises(crib)]


def _with_symbols(text: str) -> str:
    def symbolic(card: re.Match[str]) -> str:
        return card[1].replace("T", "10") + spelling.SYMBOL_OF[card[2]]

    signs = re.sub(r"(?<!\w)-(?=\d)", "\N{MINUS SIGN}", text)
    return re.sub(r"\b([2-9TJQKA])([CDHS])\b", symbolic, signs)


def _as_printed(table: Table) -> Table:
    rows = [
        {key: _with_symbols(x if isinstance(x, str) else signed(x)) for key, x in row.items()}
        for row in table.rows
    ]
    return replace(table, columns=[Column(*column[:2]) for column in table.columns], rows=rows)


def _parts(crib: Crib, turns: Turns, turn: int, strain: int) -> tuple[list[int], list[int]]:
    """Give what each term adds to a count at one turn, and what each condition does."""
    holding = [int(turns.conditions[turn]) >> n & 1 for n in range(CONDITIONS)]
    parts = (crib.weights[strain] * [*turns.terms[strain, :, turn], *holding]).tolist()
    return parts[:TERMS], parts[TERMS:]


def _cell(crib: Crib, turns: Turns, turn: int) -> tuple[int, int, int]:
    """Find the line, strain and column that settle a turn."""
    line = int(turns.line[turn])
    for strain in reversed(crib.strains):
        total = sum(map(sum, _parts(crib, turns, turn, strain)))
        column = int(np.clip(total - crib.least[strain], 0, COLUMNS - 1))
        if crib.calls[line, strain, column]:
            break
    return line, strain, column


def _worth_showing(crib: Crib, turns: Turns) -> list[int]:
    """Pick an opening suit bid, and a later bid that uses as much of the card as it can."""
    pack, opening, later = counts.pack_in(crib.rules), {}, {}
    for turn in range(min(CANDIDATES, len(turns.line))):
        line, strain, column = cell = _cell(crib, turns, turn)
        call = int(crib.calls[cell])
        is_made = call and turns.tried[turns.calls.index(call), turn]
        if is_made and not is_sure(int(turns.hand[turn]), pack):
            terms, changes = (np.count_nonzero(x) for x in _parts(crib, turns, turn, strain))
            is_plain = call > PASS, not crib.is_close[cell] and column < COLUMNS - 1
            if line == FIRST_TO_SPEAK:
                opening[turn] = *is_plain, strain == SUIT, not turns.conditions[turn], min(terms, 4)
            else:
                later[turn] = is_plain[0], strain != SUIT, is_plain[1], changes == 1, min(terms, 4)
    return [max(merits, key=merits.__getitem__) for merits in (opening, later) if merits]


def _worked(crib: Crib, turns: Turns, turn: int) -> tuple[str, str]:
    hand, scheme = int(turns.hand[turn]), counts.scheme_for(crib.rules)
    suits = [cards.names(hand & suit)[::-1] for suit in reversed(cards.SUITS)]
    place, standing = line_in_words(int(turns.line[turn]))
    facts = ["no bid yet" if standing == "none" else f"over {standing}"]
    matters = crib.weights[crib.strains, TERMS:].any(axis=0)
    facts += [
        label
        for n, label in enumerate(counts.condition_labels(scheme))
        if turns.conditions[turn] >> n & 1 and matters[n]
    ]
    case = f"{' '.join(x for suit in suits for x in suit)}: {place}, {', '.join(facts)}."

    _, settled_by, _ = cell = _cell(crib, turns, turn)
    sums = []
    for strain in reversed(crib.strains[crib.strains.index(settled_by) :]):
        terms, changes = _parts(crib, turns, turn, strain)
        labels = [label.brief for label in counts.term_labels(scheme)[strain]]
        parts = zip([*labels, *counts.condition_labels(scheme)], [*terms, *changes], strict=True)
        working = ", ".join(f"{label} {signed(part)}" for label, part in parts if part)
        total = f"{capitalised(STRAINS[strain].name)} count {sum(terms) + sum(changes)}"
        total += f" ({working})" if working else ""
        sums.append(total + (": " if strain == settled_by else ": no bid. "))
    call, longest = int(crib.calls[cell]), cards.SUITS.index(counts.longest_suit(hand))
    verdict = "pass" if call == PASS else f"bid {call_name(call)}"
    verdict += f", in {cards.SUIT_NAMES[longest]}" if call & SUIT_BIDS else ""
    return _with_symbols(case), _with_symbols(f"{''.join(sums)}{verdict}.")
