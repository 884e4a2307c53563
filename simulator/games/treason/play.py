"""The course of a hand of Treason."""

from collections.abc import Iterator

from simulator.cards import DECK, suit_of
from simulator.compiler.program import Step, step
from simulator.engine import randomness
from simulator.engine.deal import Pack, deal, must_redeal, places
from simulator.engine.decision import Ask
from simulator.engine.seats import MOST_SEATS, left_of
from simulator.engine.tricks import open_hand, play_trick, start_play
from simulator.games.treason import scoring
from simulator.games.treason.options import Rules, TreasonOptions
from simulator.games.treason.state import TreasonState
from simulator.games.treason.trick import TRICK
from simulator.games.treason.view import view_for


def hand_steps(
    options: TreasonOptions,
    unit: str,
    seed: int,
    ask: Ask,
    dealing: list[Step] | None = None,
) -> Iterator[Step]:
    """The steps of a hand. `dealing` replaces those that set `dealt` and `turned`."""
    rules = options.in_force(unit)
    free = places(1, rules.players, rules.hand_size)
    yield from dealing or [
        step(deal_cards, seed, free, 0),
        step(redeal, seed, free, options.pack).when(options.turned_treason == "redeal"),
    ]
    yield step(turn_up, seed, rules)
    yield step(scoring.carry_over).when(unit != "hand")
    for trick in range(rules.hand_size):
        yield from play_trick(trick, rules.players, ask, view_for(rules.players), rules)
        own_rule = options.own_rule and options.own_rule.step(TRICK, rules, trick)
        yield own_rule or step(scoring.score_trick, rules)
    yield step(scoring.score_hand, rules)
    yield step(scoring.break_tie, rules).when(rules.ties_to_last_trick)
    yield step(scoring.score_rubber, rules).when(unit != "hand")


def deal_cards(state: TreasonState, seed: int, free: int, attempt: int) -> int:
    key = randomness.hand_key(seed, state.index, state.hand_number)
    deal(state, randomness.deal_key(key, attempt), free, 52)
    return 0


def redeal(state: TreasonState, seed: int, free: int, pack: Pack) -> int:
    attempt = 0
    while must_redeal(state, pack):
        attempt += 1
        deal_cards(state, seed, free, attempt)
    return 0


def turn_up(state: TreasonState, seed: int, rules: Rules) -> int:
    """The turned card sets trumps, and the player on the dealer's left leads."""
    players = rules.players
    open_hand(state, seed, players)
    state.face_up = DECK
    for seat in range(MOST_SEATS):
        state.face_up ^= state.dealt[seat]
    state.tricks = 0
    start_play(
        state, left_of(state.dealer, players), suit_of(state.turned) if rules.has_trumps else 0
    )
    return 0
