"""What a balance study counts, beyond who wins."""

from typing import Any

from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES
from simulator.engine.seats import for_seat, leaders
from simulator.engine.state import State
from simulator.games.options import Options
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.state import TreasonState
from simulator.games.treason.view import TreasonView
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import TroikaState
from simulator.games.troika.view import TroikaView
from simulator.learning.network import distinct
from simulator.running.tally import SKIP, Tally
from simulator.studies.bids.tallies import bid_tallies
from simulator.studies.run.tallies import rubber

LEADER, CHANGES, BEHIND = range(3)  # A hand's story.
TOLD, LEAD_CHANGES, COMEBACKS = range(3)  # The last axis of the tally "story".


def of_equals(options: Options, unit: str, rule_cards: int) -> tuple[Tally, ...]:
    if isinstance(options, TreasonOptions):
        late = 2 * options.hand_size // 3
        return (
            Tally("turns", (2,), treason_turn, [(late, rule_cards)], decision="play"),
            Tally("story", (2,), treason_story, [(options.players,)], amounts=2),
            Tally("stops", (2,), rubber, [()]),
        )
    assert isinstance(options, TroikaOptions)
    return (
        Tally("turns", (2,), troika_turn, [(rule_cards,)], decision="play"),
        Tally("story", (2,), troika_story, [(max(options.target // 4, 1),)], amounts=2),
        Tally("five", (1,), five_holder, [()], amounts=1),
        *bid_tallies(options, 1, unit),
    )


def has_choice(view: Any, special: int) -> int:
    options = distinct(view.legal, special, view.hand | view.unseen | view.table)
    return int(options & options - 1 != 0)


def follow_lead(state: State, leader: int, starting: bool) -> None:
    """`leader` is 0 while nobody leads alone."""
    last, changes = (0, 0) if starting else (state.story[LEADER], state.story[CHANGES])
    state.story[CHANGES] = changes + ((leader != 0) & (last != 0) & (leader != last))
    state.story[LEADER] = leader or last


def sole(best: int) -> int:
    return 0 if best & best - 1 else best


def treason_turn(state: TreasonState, view: TreasonView, late: int, rule_cards: int) -> int:
    if view.leading:
        best = leaders(state.tricks, view.players)
        follow_lead(state, sole(best), view.trick == 0)
        state.story[BEHIND] = ~best if view.trick == late else state.story[BEHIND]
    return has_choice(view, view.treason | rule_cards)


def treason_story(state: TreasonState, players: int) -> int:
    """The cell is whether it was won alone."""
    follow_lead(state, sole(leaders(state.tricks, players)), False)
    winner = sole(state.winners)
    state.amounts[LEAD_CHANGES - 1] = state.story[CHANGES]
    state.amounts[COMEBACKS - 1] = winner & state.story[BEHIND] != 0
    return int(winner != 0)


def troika_turn(state: TroikaState, view: TroikaView, rule_cards: int) -> int:
    return has_choice(view, FIVE_OF_HEARTS | THREE_OF_SPADES | rule_cards)


def troika_story(state: TroikaState, far: int) -> int:
    """The same, for a match. A team stands in its story as it does in `contest_winners`."""
    lead, starting = state.scores[0] - state.scores[1], state.hand_number == 0
    even, odd = for_seat(1, 0), for_seat(1, 1)
    follow_lead(state, even if lead > 0 else odd if lead < 0 else 0, starting)
    behind = odd if lead >= far else even if lead <= -far else 0
    state.story[BEHIND] = behind | (0 if starting else state.story[BEHIND])
    winner = sole(state.contest_winners)
    state.amounts[LEAD_CHANGES - 1] = state.story[CHANGES]
    state.amounts[COMEBACKS - 1] = winner & state.story[BEHIND] != 0
    return int(winner != 0) if state.contest_winners else SKIP


def five_holder(state: TroikaState) -> int:
    net = state.gains[0] - state.gains[1]
    state.amounts[0] = net if (state.dealt[0] | state.dealt[2]) & FIVE_OF_HEARTS else -net
    return 0
