"""What a balance study measures in Treason, and the rules that it tries by default."""

from simulator.engine.seats import leaders
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.state import TreasonState
from simulator.games.treason.view import TreasonView
from simulator.running.tally import Case, Tally
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.tallies import (
    Lead,
    follow_lead,
    has_choice,
    race_end,
    races_tally,
    turns_tally,
)
from simulator.studies.core.figure import Figure
from simulator.studies.core.profile import BalanceProfile

# These are the other readings of what the published rules leave in doubt.
ALTERNATIVES = {
    "treason_trick_counts": ("false", "true"),
    "turned_treason": ("keep", "redeal"),
    "ties": ("void", "shared", "last_trick"),
}
# These changes keep the players and the pack, and leave the game recognisable.
SEARCH_SPACE: dict[str, tuple[object, ...]] = {
    "dealer_swaps": (False, True),
    "pass_cards": (0, 1, 3),
    "must_trump": (False, True),
    "treason_cards": ("Q", "J", "K"),
    "penalty": ("all", "half", 3, 2),
    "treason_trick_counts": (False, True),
    "trumps": ("turned", "none"),
    "ties": ("void", "shared", "last_trick"),
    "hands_to_win": (2, 3),
}


def _tallies(options: TreasonOptions, _unit: str, rule_cards: int) -> tuple[Tally, ...]:
    late = 2 * options.hand_size // 3
    return turns_tally(turn, Lead, late, rule_cards), races_tally(hand_end, Lead, options.players)


def turn(state: TreasonState, view: TreasonView, lead: Lead, late: int, rule_cards: int) -> Case:
    """Count a turn by whether it has a real choice, and follow the lead as each trick begins."""
    if view.leading:
        best = leaders(state.tricks, view.players)
        follow_lead(lead, best, view.trick == 0)
        lead.behind = ~best if view.trick == late else lead.behind
    return True, has_choice(view, view.treason | rule_cards)


def hand_end(state: TreasonState, lead: Lead, players: int) -> Case:
    follow_lead(lead, leaders(state.tricks, players), False)
    return race_end(lead, True, state.winners)


def _worth(name: str) -> Figure[Runs]:
    key = name.lower()
    return Figure(
        key,
        f"the {name}'s worth",
        "gap",
        lambda runs: runs[f"always {key}"].win_share - runs[f"never {key}"].win_share,
        f"What always playing a {name} gains over never, for the first third of a hand, in points "
        "of win share. Far from 0, one way of playing dominates.",
        is_signed=True,
        needs_usual_cards=True,
        jobs=(f"always {key}", f"never {key}"),
    )


BALANCE = BalanceProfile(
    unit=lambda variants: "match" if len({each.rubbers for each in variants}) > 1 else "rubber",
    deals=80_000,
    deals_a_master_deal=160,
    hands_a_deal=9,
    alternatives=ALTERNATIVES,
    search_space=SEARCH_SPACE,
    race="hand",
    behind="with two thirds of the tricks played",
    tallies=_tallies,
    figures=(_worth("Kirby"), _worth("Retter")),
    pointless=lambda options: ["must_trump"] * (options.trumps == "none"),
    tactics=("kirby", "retter"),
)
