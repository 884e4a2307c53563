"""What `simulate balance` recommends, and how sure it says it is, from figures that are made up."""

import numpy as np
import pytest

from simulator.catalog.treason import TREASON
from simulator.games.options import Layer
from simulator.stats.intervals import Reading
from simulator.studies.balance import aims, answer, ladder, ranking
from simulator.studies.balance.figures import figures_for
from simulator.studies.balance.results import Measured, Results
from simulator.studies.balance.variants import Variant

FIGURES = [x for x in figures_for(TREASON, "rubber", 0) if x.key in ("seat_edge", "ties", "skill")]
LAST, COUNTS, HALF = "ties=last_trick", "treason_trick_counts=true", "penalty=half"


def measured(*levels):
    """Each level is in points, and may come with its standard error."""
    pairs = [each if isinstance(each, tuple) else (each, 0.01) for each in levels]
    chance = np.random.default_rng(int(sum(100 * value for value, _ in pairs)))
    readings = [
        [Reading(value / 100, chance.choice([-1, 1], 400) * error / 2000, 10**9, 400)]
        for value, error in pairs
    ]
    return Measured({x.key: own for x, own in zip(FIGURES, readings, strict=False)}, [], {}, "", 99)


def study(experts, master=None):
    """The experts have a seat edge, ties and skill under each variant, and master the first two."""
    results = Results(TREASON, FIGURES, unit="rubber")
    for number, (changes, levels) in enumerate(experts.items()):
        rules = Layer(dict(each.split("=") for each in changes.split()))
        results.variants.append(Variant(changes or "as given", TREASON.options.read(rules)))
        top = {"master": measured(*master[number])} if master else {}
        results.measured.append({"expert": measured(*levels)} | top)
    return results


def report(results, *written):
    read = [aims.read(each, FIGURES) for each in written]
    places = ranking.rank(results, read)
    first, second, *_ = answer.sections(results, read, places)
    rows = ranking.ranking_table(results, places).rows
    return rows, " ".join(first.findings), " ".join(second.findings)


RULES = {
    "": (1.5, 25, 28),
    f"{LAST} {COUNTS} {HALF}": (0.2, 0, 23.5),
    f"{LAST} {COUNTS}": (0.4, 0, 23),
    LAST: (1.6, 0, 24.9),
}


def test_the_fewest_changes_that_meet_every_aim_win_and_the_price_is_stated():
    rows, words, _ = report(study(RULES), "ties under 5%", "fair seats", "most skill")
    assert [tuple(row.values())[1:] for row in rows] == [
        (f"{COUNTS}, {LAST}", 3, True),
        (f"{HALF}, {COUNTS}, {LAST}", 3, True),
        (LAST, 2, False),
        ("", 1, False),
    ]
    assert words.startswith("Change the rules so that a queen's trick counts and a tie goes to")
    assert "fewest changes, at the price of less reward for skill (23.0 points, from 28.0)" in words
    assert "not firm, since master did not play" in words


@pytest.mark.parametrize(
    ("written", "best", "expected"),
    [
        (["most skill"], "", "Keep the published rules."),
        (["fewest ties"], LAST, "with the fewest changes"),
        (["ties under 5%", "most skill"], LAST, "only this meets all your aims"),
        (["fewest ties", "most skill"], LAST, 'It misses "most skill"'),
        (["ties under 5%", "skill over 26"], LAST, "No variant meets all your aims; the nearest"),
    ],
)
def test_the_choice_follows_the_aims(written, best, expected):
    rows, words, _ = report(study(RULES), *written)
    assert rows[0]["changes"] == best
    assert expected in words


def test_a_variant_that_may_meet_every_aim_comes_before_one_that_cannot():
    results = study({"": (0.2, 25, 28), LAST: ((0.8, 0.3), 0, (25.2, 0.3))})
    rows, words, _ = report(results, "ties under 5%", "fair seats", "skill over 25")
    assert (rows[0]["changes"], rows[0]["meets_all"]) == (LAST, False)
    assert 'Whether it meets "fair seats" is too close to call, at 0.8 points (0.2 to 1.4)' in words


def test_the_best_is_not_claimed_while_a_better_variant_may_keep_to_the_limits():
    results = study({"": (0.2, 25, 24), HALF: ((0.8, 0.3), 25, 28)})
    rows, _, _ = report(results, "fair seats", "most skill")
    assert [(row["changes"], row["meets_all"]) for row in rows] == [(HALF, False), ("", False)]


def test_with_no_aims_it_tells_the_gains_and_costs():
    _, words, _ = report(study({"": RULES[""], LAST: RULES[LAST]}))
    assert "you get fewer ties (0.0%, from 25.0%), at the price of less reward for skill" in words


@pytest.mark.parametrize(
    ("ties", "trend", "meets_all", "expected"),
    [
        ((3, 0.1), "settled", True, "master confirms the verdict on ties"),
        ((1, 0.1), "still falling", True, "more skill still brings fewer ties"),
        ((3, 2), "cannot tell", True, "master plays too few hands to check ties"),
        ((12, 2), "still rising", False, 'Master and the experts disagree on "ties under 5%"'),
    ],
)
def test_a_verdict_is_firm_only_if_master_agrees(ties, trend, meets_all, expected):
    results = study({"": (1.5, 25, 28), HALF: (1.5, 3, 28)}, [(1.5, 35), (1.5, ties)])
    rows, *words = report(results, "ties under 5%")
    assert ladder.trend(results, results.figure("ties"), 1) == trend
    assert (rows[0]["changes"], rows[0]["meets_all"]) == (HALF, meets_all)
    assert expected in " ".join(words)
    assert ("confirms" in " ".join(words)) == (ties[1] < 1)


@pytest.mark.parametrize(
    ("ties", "firmness"), [((15, 1), "firm"), ((30, 5), "unconfirmed"), ((40, 1), "contradicted")]
)
def test_so_is_a_change(ties, firmness):
    results = study({"": (1.5, 25, 28), HALF: (1.5, 20, 28)}, [(1.5, 35), (1.5, ties)])
    assert results.firmness(results.figure("ties"), 1) == firmness
