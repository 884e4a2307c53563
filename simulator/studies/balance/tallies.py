"""What a balance study counts, beyond who wins."""

from typing import Any

from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES
from simulator.engine.seats import for_seat, leaders
from simulator.engine.state import Hand
from simulator.games.options import Options
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.state import TreasonHand
from simulator.games.treason.view import TreasonView
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import TroikaHand
from simulator.games.troika.view import TroikaView
from simulator.learning.network import distinct
from simulator.running.tally import SKIP, Tally
from simulator.studies.bids.tallies import bid_tallies
from simulator.studies.run.tallies import rubber

LEADER, CHANGES, BEHIND = range(3)  # A hand's story.
TOLD, LEAD_CHANGES, COMEBACKS = range(3)  # The last axis of the tally "story".


def of_equals(options: Options, unit: str, marked: int) -> tuple[Tally, ...]:
    if isinstance(options, TreasonOptions):
        late = 2 * options.hand_size // 3
        return (
            Tally("turns", (2,), treason_turn, [(late, marked)], decision="play"),
            Tally("story", (2,), treason_story, [(options.players,)], amounts=2),
            Tally("stops", (2,), rubber, [()]),
        )
    assert isinstance(options, TroikaOptions)
    return (
        Tally("turns", (2,), troika_turn, [(marked,)], decision="play"),
        Tally("story", (2,), troika_story, [(max(options.target // 4, 1),)], amounts=2),
        Tally("five", (1,), five_holder, [()], amounts=1),
        *bid_tallies(options, 1, unit),
    )


def has_choice(view: Any, special: int) -> int:
    options = distinct(view.legal, special, view.hand | view.unseen | view.table)
    return int(options & options - 1 != 0)


def follow_lead(hand: Hand, leader: int, starting: bool) -> None:
    """`leader` is 0 while nobody leads alone."""
    last, changes = (0, 0) if starting else (hand.story[LEADER], hand.story[CHANGES])
    hand.story[CHANGES] = changes + ((leader != 0) & (last != 0) & (leader != last))
    hand.story[LEADER] = leader or last


def sole(best: int) -> int:
    return 0 if best & best - 1 else best


def treason_turn(hand: TreasonHand, view: TreasonView, late: int, marked: int) -> int:
    if view.leading:
        best = leaders(hand.tricks, view.players)
        follow_lead(hand, sole(best), view.trick == 0)
        hand.story[BEHIND] = ~best if view.trick == late else hand.story[BEHIND]
    return has_choice(view, view.treason | marked)


def treason_story(hand: TreasonHand, players: int) -> int:
    """The cell is whether it was won alone."""
    follow_lead(hand, sole(leaders(hand.tricks, players)), False)
    winner = sole(hand.winners)
    hand.amounts[LEAD_CHANGES - 1] = hand.story[CHANGES]
    hand.amounts[COMEBACKS - 1] = winner & hand.story[BEHIND] != 0
    return int(winner != 0)


def troika_turn(hand: TroikaHand, view: TroikaView, marked: int) -> int:
    return has_choice(view, FIVE_OF_HEARTS | THREE_OF_SPADES | marked)


def troika_story(hand: TroikaHand, far: int) -> int:
    """The same, for a match. A team stands in its story as it does among the champions."""
    lead, starting = hand.scores[0] - hand.scores[1], hand.hand_number == 0
    even, odd = for_seat(1, 0), for_seat(1, 1)
    follow_lead(hand, even if lead > 0 else odd if lead < 0 else 0, starting)
    behind = odd if lead >= far else even if lead <= -far else 0
    hand.story[BEHIND] = behind | (0 if starting else hand.story[BEHIND])
    winner = sole(hand.champions)
    hand.amounts[LEAD_CHANGES - 1] = hand.story[CHANGES]
    hand.amounts[COMEBACKS - 1] = winner & hand.story[BEHIND] != 0
    return int(winner != 0) if hand.champions else SKIP


def five_holder(hand: TroikaHand) -> int:
    net = hand.gains[0] - hand.gains[1]
    hand.amounts[0] = net if (hand.dealt[0] | hand.dealt[2]) & FIVE_OF_HEARTS else -net
    return 0
