"""Tournaments, stable mixes, and lists and ranges of values."""

from itertools import product

import numpy as np
import pytest

import simulator
from simulator import BadInput
from simulator.players import spec
from simulator.stats.equilibria import regret, stable_mixes
from simulator.studies.tournament.ranking import circles


def mixes(payoffs):
    return sorted(tuple(mix.round(4)) for mix in stable_mixes(np.array(payoffs, float)))


def three_players(strategies, earns):
    every = product(range(strategies), repeat=3)
    return np.reshape([earns(*each) for each in every], [strategies] * 3)


@pytest.mark.parametrize(
    ("payoffs", "expected"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [(0.3333, 0.3333, 0.3333)]),
        ([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], [(0.25, 0.5, 0.25)]),  # Rock wins double.
        ([[3, 0], [5, 1]], [(0, 1)]),  # The prisoner's dilemma.
        ([[4, 0], [3, 3]], [(0, 1), (0.75, 0.25), (1, 0)]),  # The stag hunt.
        (three_players(2, lambda a, b, c: a not in (b, c)), [(0.5, 0.5)]),  # Odd one out.
        # The volunteer's dilemma: a cost of 1/4 for a benefit of 1, so all shirk with odds √(1/4).
        (three_players(2, lambda a, b, c: 0.75 if a else float(b or c)), [(0.5, 0.5)]),
        # The lowest unique number, of two: (1 - p)² = p², and of three: 2√3 - 3, 2 - √3, 2 - √3.
        (
            three_players(3, lambda a, b, c: a not in (b, c) and (b == c or a < min(b, c))),
            [(0.4641, 0.2679, 0.2679)],
        ),
    ],
)
def test_games_with_known_equilibria(payoffs, expected):
    assert mixes(payoffs) == expected


def test_a_stable_mix_is_found_in_random_games():
    chance = np.random.default_rng(1)
    for _ in range(10):
        payoffs = chance.random((5, 5, 5))
        payoffs += payoffs.transpose(0, 2, 1)
        assert all(regret(payoffs, mix) < 1e-8 for mix in stable_mixes(payoffs))


def test_circles():
    assert circles([[1, 2], [2], []]) == []
    assert circles([[1], [2], [0, 3], []]) == [(0, 1, 2)]
    assert circles([[1], [2], [3], [0]]) == [(0, 1, 2, 3)]


def test_a_tournament_is_its_plain_runs():
    names = ["whist", "hearts", "steady"]
    tables = simulator.tournament(strategy=names, n=2000, out="report").tables

    def share(one, *rest):
        return simulator.run(strategy=one, against=rest, n=2000).tables["strategies"]["win_share"][
            0
        ]

    line_ups = tables["line_ups"].set_index(["strategy", "against"])["win_share"]
    assert line_ups["hearts", "whist + steady"] == share("hearts", "whist", "steady")
    pairs = tables["head_to_head"].set_index(["strategy", "against"])["win_share"]
    assert pairs["steady", "hearts"] == share("steady", "hearts")
    ranking = tables["ranking"].set_index("strategy")
    assert list(ranking.index) == ["steady", "whist", "hearts"]
    assert list(ranking["beats"]) == [2, 1, 0]
    assert ranking["win_share"].mean() == pytest.approx(1 / 3)
    overall = np.mean([share("whist", *rest) for rest in product(names, repeat=2)])
    assert ranking["win_share"]["whist"] == pytest.approx(overall)
    assert list(tables["mixes"]["share"]) == [0, 0, 1]


def test_a_troika_tournament_takes_a_list():
    result = simulator.tournament("troika", ["steady:boldness=[-3,0]", "random", "steady"], 300)
    assert list(result.tables["ranking"]["strategy"]) == [
        "steady",
        "steady:boldness=-3.0",
        "random",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": ["steady", "STEADY"]}, "two different strategies"),
        ({"strategy": "kirby:until=1..31"}, "at most 30"),
        ({"strategy": "kirby:until=1..12", "rule": "players=5"}, "4,356 line-ups"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(BadInput, match=message):
        simulator.tournament(**options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kirby:until=1..3", "kirby:until=1 kirby:until=2 kirby:until=3"),
        ("a:b=[2, 4..5],c=-1..0", "a:b=2,c=-1 a:b=4,c=-1 a:b=5,c=-1 a:b=2,c=0 a:b=4,c=0 a:b=5,c=0"),
        ("a:base=(b:c=[0.5,1])", "a:base=(b:c=0.5) a:base=(b:c=1)"),
        ("a:base=[b,(c:d=1,e=[2,3])]", "a:base=b a:base=(c:d=1,e=2) a:base=(c:d=1,e=3)"),
        ("../my.py:a:weights=../1..2.npz", "../my.py:a:weights=../1..2.npz"),
    ],
)
def test_lists_and_ranges(text, expected):
    assert [each.text for each in spec.expand(text)] == expected.split()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": "kirby:until=1..99999999999"}, "over 100 strategies"),
        ({"strategy": "kirby:until=1..20,risk=1..20"}, "over 100 strategies"),
        ({"strategy": "expert:skill=0.1..0.5"}, "write a list"),
        ({"strategy": "kirby:until=[]"}, "Cannot read the list"),
        ({"strategy": "kirby:until=[1,2"}, "Cannot read the list"),
        ({"strategy": "kirby:until=[1,2]", "log": "log"}, "A log is of one line-up"),
        ({"against": "kirby:until=[1,2]"}, "only --strategy"),
    ],
)
def test_bad_lists_and_ranges(options, message):
    with pytest.raises(BadInput, match=message):
        simulator.run(**options)


def test_a_range_is_its_plain_runs_and_names_the_best():
    result = simulator.run(strategy="retter:until=[0,3,9]", n=5000, out="report")
    table = result.tables["strategies"]
    alone = simulator.run(strategy="retter:until=3", n=5000).tables["strategies"]
    assert list(table["win_share"][:2]) == [pytest.approx(1 / 3), alone["win_share"][0]]
    assert result.findings[0].startswith("until=0 does best")
    assert result.findings[2].startswith("Every other value is clearly worse")


def test_the_luckiest_of_equal_values_is_seldom_called_better_than_par():
    """Plain intervals would call one of these eight better in about one run in five."""
    name = __file__.replace("tournament", "tactics") + ":whim:base=random,until=1..8"
    findings = [
        simulator.run(strategy=name, against="random", n=300, seed=seed, jobs=1).findings[1]
        for seed in range(30)
    ]
    assert sum("not clearly above an equal share" in each for each in findings) >= 28
