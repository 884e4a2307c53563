"""The course of a hand of Troika."""

from collections.abc import Iterator

from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES, card
from simulator.compiler.program import Step, step
from simulator.engine import randomness
from simulator.engine.deal import Pack, deal, must_redeal, places
from simulator.engine.decision import Ask
from simulator.engine.tricks import open_hand, play_trick
from simulator.games.troika import scoring
from simulator.games.troika.bidding import bidding
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaState
from simulator.games.troika.trick import TRICK
from simulator.games.troika.view import play_view

FREE_PLACES = places(0, SEATS, TRICKS)
BELOW_SEVENS = 20  # Cards.
SEVEN_OF_HEARTS, SEVEN_OF_SPADES = card("7H"), card("7S")


def hand_steps(
    options: TroikaOptions,
    unit: str,
    seed: int,
    ask: Ask,
    dealing: list[Step] | None = None,
) -> Iterator[Step]:
    """The steps of a hand. `dealing` replaces those that set `dealt`."""
    rules = options.in_force(unit)
    yield from dealing or [
        step(deal_cards, seed, 0),
        step(redeal, seed, options.pack).when(options.misdeal),
    ]
    yield step(begin, seed)
    yield from bidding(rules, ask)
    for trick in range(TRICKS):
        yield from play_trick(trick, SEATS, ask, play_view, rules)
        own_rule = options.own_rule and options.own_rule.step(TRICK, rules, trick)
        yield own_rule or step(scoring.score_trick, rules)
    yield step(scoring.score_hand, rules)
    yield step(scoring.end_match, rules)


def deal_cards(state: TroikaState, seed: int, attempt: int) -> int:
    """Deal the sevens and above, then put 5H for 7H and 3S for 7S."""
    key = randomness.hand_key(seed, state.index, state.hand_number)
    deal(state, randomness.deal_key(key, attempt), FREE_PLACES, SEATS * TRICKS)
    for seat in range(SEATS):
        cards = state.dealt[seat] << BELOW_SEVENS
        cards ^= SEVEN_OF_HEARTS | FIVE_OF_HEARTS if cards & SEVEN_OF_HEARTS else 0
        cards ^= SEVEN_OF_SPADES | THREE_OF_SPADES if cards & SEVEN_OF_SPADES else 0
        state.dealt[seat] = cards
    return 0


def redeal(state: TroikaState, seed: int, pack: Pack) -> int:
    attempt = 0
    while must_redeal(state, pack):
        attempt += 1
        deal_cards(state, seed, attempt)
    return 0


def begin(state: TroikaState, seed: int) -> int:
    open_hand(state, seed, SEATS)
    state.bids = state.contract = state.declarer = 0
    for team in range(2):
        state.points[team] = 0
        state.scores[team] = state.scores[team] if state.hand_number else 0
    state.rise = state.rise if state.hand_number else 0
    return 0
