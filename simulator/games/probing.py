"""Tries a trick rule on made-up tricks: to refuse a faulty one early, and to see what it heeds."""

import hashlib
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple, cast

from simulator import cards
from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import Block
from simulator.engine.randomness import draw
from simulator.engine.state import State
from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.games.trick_rule import TrickForm

PROBES = 120  # Stored weights know their rule by its answers to these, so they must never change.


class Behaviour(NamedTuple):
    digest: str
    padded_digest: str  # The same with five scores, as weights of format 1 may have it.
    rule_cards: (
        int  # The cards that change its answer, beyond those that the expert always notices.
    )
    is_usual: bool  # Whether it scored every trick as the game itself would have.


def examine(game: Game, options: Options) -> Behaviour:
    if not (game.trick and options.own_rule):
        return Behaviour("none", "none", 0, True)
    return _examine(game.trick, cast(Any, game.layout), options.in_force(game.units[0]), options)


@lru_cache(maxsize=256)
def _examine(form: TrickForm, layout: type[State], rules: Any, options: Options) -> Behaviour:
    rule = options.own_rule
    assert rule
    pack = options.pack
    state: Any = next(iter(Block(layout)))
    answers, rule_cards, is_usual = list[tuple[int, ...]](), 0, True
    for probe in range(PROBES):
        chances = (shift_right(draw(probe, n), 32) for n in range(20))
        number, state.taker = next(chances) % pack.hand_size, next(chances) % pack.seats
        state.trumps = cards.SUITS[probe % 4] if probe % 5 else 0
        # Scores much as the usual rules give. In every other probe, one side has them all.
        unshared = number + ((-3, 0, 5)[probe % 3] if form.least < 0 else 0)
        for turn in range(options.sides):
            score = unshared if probe & 1 else next(chances) % (abs(unshared) + 1)
            form.keep(state, rules, (probe // 2 + turn) % options.sides, score)
            unshared -= score
        others = 0
        for _ in range(pack.seats - 1):
            others |= cards.any_card(pack.cards & ~others, next(chances))
        state.led, by_card = cards.suit_of(cards.lowest(others)), {}
        for card in cards.each(pack.cards & ~others):
            state.table = others | card
            trick = form.show(rules)(state, rules, number)
            try:
                by_card[card] = rule.answer(trick, form)
            except ValueError as problem:
                raise BadInput(f"The trick rule {rule} {problem}.") from None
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


def _digest(answers: list[tuple[int, ...]]) -> str:
    return hashlib.sha256(repr(answers).encode()).hexdigest()[:16]
