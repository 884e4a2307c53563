"""Each card function, interpreted and compiled, against the same thing done with names."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from reference import tricks as naive

from simulator import BadInput, cards
from simulator.compiler.lanes import Column, Lane, Row
from simulator.compiler.program import Program, step


class Sample(Lane):
    given = Column()
    noise = Column()
    answers = Row(7)


def work_out(lane, remaining):
    lane.answers[0] = cards.count(lane.given)
    lane.answers[1] = cards.lowest(lane.given)
    lane.answers[2] = cards.highest(lane.given)
    lane.answers[3] = cards.suits_of(lane.given)
    lane.answers[4] = cards.above(lane.given)
    lane.answers[5] = cards.below(lane.given)
    lane.answers[6] = cards.any_card(lane.given, lane.noise)
    remaining[0] = 0
    return 0


@pytest.fixture(scope="module")
def machine():
    remaining = np.zeros(1, np.int64)
    return Program(Sample, [step(work_out, remaining)], remaining), remaining


@given(st.sets(st.sampled_from(naive.DECK), max_size=52), st.integers(0, 2**32 - 1))
@example(set(), 0)
@example(set(naive.DECK), 2**32 - 1)
@example({"AS"}, 2**31)
def test_card_functions(machine, chosen, noise):
    held = sorted(chosen, key=naive.DECK.index)

    def in_suit(test):
        return [a for a in naive.DECK if any(a[1] == b[1] and test(a, b) for b in held)]

    expected = [
        held[:1],
        held[-1:],
        in_suit(lambda a, b: True),
        in_suit(lambda a, b: naive.rank(a) > naive.rank(b)),
        in_suit(lambda a, b: naive.rank(a) < naive.rank(b)),
        held[noise * len(held) // 2**32 :][:1],
    ]
    program, remaining = machine
    program.block["given"][:], program.block["noise"][:] = sum(map(cards.card, held)), noise
    first, *_, last = program.block
    remaining[0] = 1
    program.run()
    first.answers[0] = -1
    work_out(first, remaining)
    for lane in first, last:
        assert list(lane.answers) == [len(held), *(sum(map(cards.card, x)) for x in expected)]


def test_names():
    assert cards.names(cards.QUEENS) == ["QC", "QD", "QH", "QS"]
    assert cards.names(cards.suit_of(cards.card("9D")) & cards.ACES) == ["AD"]
    assert cards.card("10h") == cards.card(" T♥️") == cards.card("TH") == 1 << 34
    with pytest.raises(BadInput, match="'1S' is not a card"):
        cards.card("1S")
