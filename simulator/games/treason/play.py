"""The course of a hand of Treason."""

from collections.abc import Iterator

from simulator.cards import DECK, suit_of
from simulator.compiler.program import Step, step
from simulator.engine import giving, randomness
from simulator.engine.deal import Pack, deal, must_redeal, places
from simulator.engine.decision import EVERYONE, Ask
from simulator.engine.seats import MOST_SEATS, left_of
from simulator.engine.tricks import TrickPlay, open_hand, play_trick, start_play
from simulator.games.legal_rule import restricted
from simulator.games.score_rules import scoring_step
from simulator.games.treason import scoring
from simulator.games.treason.hand import HAND
from simulator.games.treason.options import Rules, TreasonOptions
from simulator.games.treason.state import TreasonState
from simulator.games.treason.trick import TRICK
from simulator.games.treason.view import give_view_for, view_for


def hand_steps(
    options: TreasonOptions,
    unit: str,
    seed: int,
    ask: Ask,
    dealing: list[Step] | None = None,
) -> Iterator[Step]:
    """Yield the steps of a hand. `dealing` replaces those that set `dealt` and `turned`."""
    rules, own = options.in_force(unit), options.own_rules
    free = places(1, rules.players, rules.hand_size)
    yield from dealing or [
        step(deal_cards, seed, free, 0),
        step(redeal, seed, free, options.pack).when(options.turned_treason == "redeal"),
    ]
    yield step(turn_up, seed, rules)
    yield step(scoring.carry_over).when(unit != "hand")
    if rules.tricks_to_win:
        yield step(scoring.carry_tricks_over)
    yield from _exchanges(rules, ask)
    how = TrickPlay(rules.players, view_for(rules.players), rules, rules.must_trump)
    for trick in range(rules.hand_size):
        yield from play_trick(trick, how, restricted(ask, own.get("legal_rule")))
        if rules.has_trick_rule:
            yield scoring_step(own["trick_rule"], TRICK, rules, trick)
        else:
            yield step(scoring.score_trick, rules)
    if rules.tricks_to_win or rules.has_hand_rule:
        yield step(scoring.note_scores)
    if rules.has_hand_rule:
        yield scoring_step(own["hand_rule"], HAND, rules, rules.hand_size)
    yield step(scoring.award_by_scores if rules.has_hand_rule else scoring.score_hand, rules)
    yield step(scoring.break_tie, rules).when(rules.ties_to_last_trick)
    score_rubber = scoring.score_rubber_by_tricks if rules.tricks_to_win else scoring.score_rubber
    yield step(score_rubber, rules).when(unit != "hand")


def _exchanges(rules: Rules, ask: Ask) -> Iterator[Step]:
    view = give_view_for(rules.players)
    if rules.dealer_swaps or rules.pass_cards:
        yield step(giving.clear_exchanges)
    if rules.dealer_swaps:
        yield step(take_turned)
        yield from giving.discarding(1, 0, EVERYONE, ask, view, rules)
        yield step(lay_face_up)
    yield from giving.passing(rules.pass_cards, rules.players, 1, ask, view, rules)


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
    leftover = DECK
    for seat in range(MOST_SEATS):
        leftover ^= state.dealt[seat]
    state.face_up = leftover if rules.leftover_face_up else state.turned
    state.tricks = 0
    start_play(
        state, left_of(state.dealer, players), suit_of(state.turned) if rules.has_trumps else 0
    )
    return 0


def take_turned(state: TreasonState) -> int:
    giving.take_up(state, state.dealer, state.turned)
    state.face_up &= ~state.turned
    return 0


def lay_face_up(state: TreasonState) -> int:
    state.face_up |= state.discards
    return 0
