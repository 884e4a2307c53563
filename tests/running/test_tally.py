"""Tallies put each case in the cell that its labels name, and never outside their axes."""

import pytest

from simulator.running.executor import Executor
from simulator.running.tally import Tally
from simulator.studies.core.runner import play_all
from simulator.studies.core.setting import read


def by_index(state, shift):
    return state.index < 6, state.index % 2, state.index // 2 + shift, state.index


def counted(shift):
    setting = read(Executor(1), "treason", 10)
    (steady,) = setting.players("steady")
    tally = Tally("t", {"parity": ("even", "odd"), "pair": "abc"}, by_index, [(shift,)], ("index",))
    (played,) = play_all([setting.job(steady, [steady], lambda _: (tally,))], setting.executor)
    return played["t"]


def test_cases_are_read_back_by_label():
    cases = counted(0)
    assert cases.totals("pair", "parity", amount="index").tolist() == [[0, 1], [2, 3], [4, 5]]
    assert cases.where(parity="odd", pair=["a", "c"]).mean("index").value == 3
    assert cases.share(pair="b").value == pytest.approx(1 / 3)


@pytest.mark.parametrize("shift", [-1, 1])
def test_a_case_beyond_an_axis_stops_the_run(shift):
    with pytest.raises(IndexError, match=r"tally t .* parity \(2\), pair \(3\)"):
        counted(shift)
