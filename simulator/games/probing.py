"""Tries a designer's rules in Python, to refuse a faulty one and to find the cards that matter."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from typing import Any, NamedTuple, cast

from simulator import cards
from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import Block
from simulator.engine.decision import PLAY
from simulator.engine.randomness import draw
from simulator.engine.state import State
from simulator.engine.trace import TAKER_SHIFT
from simulator.errors import BadInput
from simulator.games import legal_rule
from simulator.games.board import Board
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.games.own_rules import Check, OwnRule
from simulator.games.position import Position
from simulator.games.score_rules import ScoreForm

# Stored weights know a rule by its answers in these tricks and hands, so they must never change.
PROBES, TRIAL_HANDS = 120, 8


class Behaviour(NamedTuple):
    """This records what a trick rule did with the made-up tricks."""

    digest: str
    padded_digest: str  # The same with five scores, as weights of format 1 may have it.
    rule_cards: int  # The cards that change its answer, beyond those that the expert always heeds.
    is_usual: bool  # Whether it scored every trick as the game itself would have.


def examine(game: Game, options: Options) -> Behaviour:
    """Refuse any faulty rule among the options, and describe their trick rule."""
    _try_on_hands(game, options)
    if not (game.trick and "trick_rule" in options.own_rules):
        return Behaviour("none", "none", 0, True)
    return _examine(game.trick, cast(Any, game.layout), options.in_force(game.units[0]), options)


def digests(game: Game, options: Options) -> dict[str, str]:
    """Tell rules apart by their answers, which outlast a new comment or a new Python."""
    return _try_on_hands(game, options) | {"trick_rule": examine(game, options).digest}


@lru_cache(maxsize=256)
def _try_on_hands(game: Game, options: Options) -> dict[str, str]:
    """Show the legal rule and the hand rule some random play, and digest their answers."""
    own, unit = options.own_rules, game.units[0]
    answers = {key: list[Any]() for key in own if key != "trick_rule"}
    plain, rules = options.model_copy(update=dict.fromkeys(own, "none")), options.in_force(unit)
    for number in range(TRIAL_HANDS if answers else 0):
        noise = (shift_right(draw(number, n), 32) for n in count())
        board = Board(_random_position(game, plain, unit, noise))
        while board.decision:
            if board.decision.kind is PLAY and "legal_rule" in own:
                view = board.view()
                allowed = _answer("legal", own["legal_rule"], view, legal_rule.wrong_answer)
                answers["legal_rule"].append(allowed & view.legal)
            board.apply(board.options[next(noise) % len(board.options)])
        if game.hand and "hand_rule" in own and board.state.acting:
            hand = game.hand.show(rules)(board.state, rules, options.pack.hand_size)
            check = partial(game.hand.wrong_shape, hand)
            answers["hand_rule"].append(_answer("hand", own["hand_rule"], hand, check))
    return {key: _digest(each) for key, each in answers.items()}


def _random_position(game: Game, options: Options, unit: str, noise: Iterator[int]) -> Position:
    pack = options.pack
    while True:
        rest = sorted(cards.each(pack.cards), key=lambda _: next(noise))
        dealt = [sum(rest[seat :: pack.seats][: pack.hand_size]) for seat in range(pack.seats)]
        with suppress(BadInput):  # The rules would have dealt these cards again.
            return Position(game, options, unit, dealt, rest[-1] if pack.turned else 0)


def _answer(kind: str, rule: OwnRule, shown: object, check: Check) -> Any:
    try:
        return rule.answer(shown, check)
    except ValueError as problem:
        raise BadInput(f"The {kind} rule {rule} {problem}.") from None


@lru_cache(maxsize=256)
def _examine(form: ScoreForm, layout: type[State], rules: Any, options: Options) -> Behaviour:
    rule = options.own_rules["trick_rule"]
    pack = options.pack
    state: Any = next(iter(Block(layout)))
    answers, rule_cards, is_usual = list[tuple[int, ...]](), 0, True
    for probe in range(PROBES):
        noise = (shift_right(draw(probe, n), 32) for n in range(20))
        number, state.taker = next(noise) % pack.hand_size, next(noise) % pack.seats
        state.trumps = cards.SUITS[probe % 4] if probe % 5 else 0
        state.low = 0 if probe % 10 else form.low_cards(rules)
        # Scores much as the usual rules give. In every other probe, one side has them all.
        unshared = number + ((-3, 0, 5)[probe % 3] if form.least < 0 else 0)
        for turn in range(options.sides):
            score = unshared if probe & 1 else next(noise) % (abs(unshared) + 1)
            form.keep(state, rules, (probe // 2 + turn) % options.sides, score)
            unshared -= score
        others = 0
        for _ in range(pack.seats - 1):
            others |= cards.any_card(pack.cards & ~others, next(noise))
        state.led, by_card = cards.suit_of(cards.lowest(others)), {}
        # Each card is tried from one seat, against the same cards from the others.
        seats = [(probe + place) % pack.seats for place in range(pack.seats)]
        for seat, card in zip(seats, cards.each(others), strict=False):
            state.held[seat] = card
        state.opener, state.trace[max(number - 1, 0)] = seats[0], seats[0] << TAKER_SHIFT
        for card in cards.each(pack.cards & ~others):
            state.table, state.held[seats[-1]] = others | card, card
            trick = form.show(rules)(state, rules, number)
            by_card[card] = _answer("trick", rule, trick, partial(form.wrong_shape, trick))
            is_usual &= by_card[card] == trick.usual[: len(by_card[card])]
        plain = [x for card, x in by_card.items() if not card & form.noticed(rules)]
        commonest = Counter(plain).most_common(1)[0][0] if plain else None
        rule_cards |= sum(card for card, answer in by_card.items() if answer != commonest)
        answers += by_card.values()
    if len(lengths := {len(each) for each in answers}) > 1:
        raise BadInput(
            f"The trick rule {rule} returns {min(lengths)} numbers for some tricks and "
            f"{max(lengths)} for others. Always return as many."
        )
    padded = [each + (0,) * (5 - len(each)) for each in answers]
    return Behaviour(_digest(answers), _digest(padded), rule_cards & ~form.noticed(rules), is_usual)


def _digest(answers: list[Any]) -> str:
    return hashlib.sha256(repr(answers).encode()).hexdigest()[:16]
