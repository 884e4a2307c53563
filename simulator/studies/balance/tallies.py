"""What a balance study counts in any game: real choices, and how the lead changes hands.

A race is the unit within which the lead is followed, such as a hand or a match.
"""

from typing import Any

from simulator.compiler.lanes import Column, Lane
from simulator.learning.shapes import distinct
from simulator.running.tally import Case, Locate, Tally


class Lead(Lane):
    """Scratch space that follows the lead in a race. Sides are marked as in `contest_winners`."""

    leader = Column()  # The last side to lead alone, or 0.
    changes = Column()
    behind = Column()  # The sides for which a win would be a comeback.


def turns_tally(locate: Locate, *arguments: object) -> Tally:
    """Count each card played, by whether the player `has_choice`."""
    return Tally("turns", {"has_choice": (False, True)}, locate, [arguments], decision="play")


def races_tally(locate: Locate, *arguments: object) -> Tally:
    """Count each race, with a function that returns `race_end`."""
    amounts = "lead_changes", "comebacks"
    return Tally("races", {"won_alone": (False, True)}, locate, [arguments], amounts)


def has_choice(view: Any, special: int) -> bool:
    """Say whether the legal cards differ in effect. Each of the `special` cards is unlike any."""
    options = distinct(view.legal, special, view.hand | view.unseen | view.table)
    return bool(options & options - 1 != 0)


def follow_lead(lead: Lead, leaders: int, starting: bool) -> None:
    leader = _sole(leaders)
    last, changes = (0, 0) if starting else (lead.leader, lead.changes)
    lead.changes = changes + ((leader != 0) & (last != 0) & (leader != last))
    lead.leader = leader or last


def race_end(lead: Lead, is_over: bool, winners: int) -> Case:
    winner = _sole(winners)
    return is_over, winner != 0, lead.changes, winner & lead.behind != 0


def _sole(sides: int) -> int:
    return 0 if sides & sides - 1 else sides
