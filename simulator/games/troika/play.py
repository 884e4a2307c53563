"""The course of a hand of Troika."""

from collections.abc import Iterator

from simulator.cards import DECK, FIVE_OF_HEARTS, THREE_OF_SPADES, card
from simulator.compiler.arguments import Fixed
from simulator.compiler.program import Step, step
from simulator.engine import giving, randomness
from simulator.engine.deal import Pack, deal, must_redeal, places
from simulator.engine.decision import Ask
from simulator.engine.tricks import TrickPlay, open_hand, play_trick
from simulator.games.legal_rule import restricted
from simulator.games.score_rules import scoring_step
from simulator.games.troika import scoring
from simulator.games.troika.bidding import bidding
from simulator.games.troika.hand import HAND
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import KITTY_SIZE, PARTNER, SEATS, TRICKS, TroikaState
from simulator.games.troika.trick import TRICK
from simulator.games.troika.view import give_view, play_view_for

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
    """Yield the steps of a hand. `dealing` replaces those that set `dealt`."""
    rules, own = options.in_force(unit), options.own_rules
    yield from dealing or [
        step(deal_cards, seed, 0, Fixed(rules.kitty)),
        step(redeal, seed, options.pack, Fixed(rules.kitty)).when(options.misdeal),
    ]
    yield step(begin, seed)
    if rules.pass_cards or rules.kitty:
        yield step(giving.clear_exchanges)
    yield from giving.passing(rules.pass_cards, SEATS, PARTNER, ask, give_view, rules)
    yield from bidding(rules, ask)
    may_be_low = rules.low_cards != 0
    how = TrickPlay(
        SEATS, play_view_for(rules.kitty, may_be_low), rules, rules.must_trump, may_be_low
    )
    for trick in range(TRICKS):
        yield from play_trick(trick, how, restricted(ask, own.get("legal_rule")))
        if rules.has_trick_rule:
            yield scoring_step(own["trick_rule"], TRICK, rules, trick)
        else:
            yield step(scoring.score_trick, rules)
    yield step(scoring.score_hand, rules, Fixed(rules.kaiser_bid))
    if rules.has_hand_rule:
        yield scoring_step(own["hand_rule"], HAND, rules, TRICKS)
    yield step(scoring.end_match, rules)
    if rules.kaiser_bid:
        yield step(scoring.end_by_kaiser_bid)


def deal_cards(state: TroikaState, seed: int, attempt: int, has_kitty: bool) -> int:
    """Deal the sevens and above. 5H and 3S replace 7H and 7S, or with a kitty follow the aces."""
    key = randomness.hand_key(seed, state.index, state.hand_number)
    size = SEATS * TRICKS + (KITTY_SIZE if has_kitty else 0)
    deal(state, randomness.deal_key(key, attempt), FREE_PLACES, size)
    five, three = (DECK + 1, 2 * (DECK + 1)) if has_kitty else (SEVEN_OF_HEARTS, SEVEN_OF_SPADES)
    for seat in range(SEATS):
        cards = state.dealt[seat] << BELOW_SEVENS
        cards ^= five | FIVE_OF_HEARTS if cards & five else 0
        cards ^= three | THREE_OF_SPADES if cards & three else 0
        state.dealt[seat] = cards
    return 0


def redeal(state: TroikaState, seed: int, pack: Pack, has_kitty: bool) -> int:
    attempt = 0
    while must_redeal(state, pack):
        attempt += 1
        deal_cards(state, seed, attempt, has_kitty)
    return 0


def begin(state: TroikaState, seed: int) -> int:
    open_hand(state, seed, SEATS)
    state.bids = state.contract = state.declarer = 0
    for team in range(2):
        state.points[team] = 0
        state.scores[team] = state.scores[team] if state.hand_number else 0
    state.rise = state.rise if state.hand_number else 0
    return 0
