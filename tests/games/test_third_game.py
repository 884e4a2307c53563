"""A game is one registration: Ducks, in tests/ducks, gets the studies that suit any game."""

from pathlib import Path
from statistics import mean

import pytest
from reference.logs import takers

import simulator
from simulator import BadInput

pytestmark = pytest.mark.usefixtures("ducks")


@pytest.mark.parametrize(("goal", "best"), [("fewest", min), ("most", max)])
def test_a_run_reports_what_its_log_shows(goal, best, logged):
    result, log = logged(game="ducks", against="random", n=100, rule={"goal": goal}, jobs=1)
    shares = []
    for line in log:
        taken = [taker for taker, _ in takers(line, 0, 3)]
        tricks = [taken.count(seat) for seat in range(3)]
        own = tricks[line["strategies"].index("steady")]
        shares.append((own == best(tricks)) / tricks.count(best(tricks)))
    assert len(log) == 300
    assert result.tables["strategies"]["win_share"][0] == pytest.approx(mean(shares))
    assert (mean(shares) > 1 / 3) == (goal == "fewest")


def test_threads_and_processes_agree():
    def seats(strategy, jobs):
        return simulator.run("ducks", strategy, "random", n=3000, jobs=jobs).tables["seats"]

    assert seats("steady", 2).equals(seats("steady", 1))
    assert seats("slow", 2).equals(seats("steady", 1))


def test_the_command_writes_a_page(command):
    status, output, _ = command(
        "--game", "ducks", "--against", "random", "-n", "10k", "--out", "out"
    )
    assert (status, "Ducks: steady against random" in output) == (0, True)
    page = Path("out/report.html").read_text("utf-8")
    assert "steady wins the hand." in page
    assert page.count("<img") == 2


def test_it_is_listed_with_its_players_and_rules(command):
    _, output, _ = command("list", "--game", "ducks")
    assert "Play the highest card that loses" in output
    assert "which tricks win" in output


def test_a_tournament_ranks_its_players():
    result = simulator.tournament("ducks", ["random", "steady"], n=500, jobs=1)
    assert list(result.tables["ranking"]["strategy"]) == ["steady", "random"]


def test_a_deal_replays_from_its_number_and_from_the_log():
    simulator.run("ducks", against="random", n=5, log="log", jobs=1)
    played = simulator.replay("ducks", against="random", index=3)
    stored = simulator.replay("ducks", from_log="log", index=3)
    assert len(played.tables["play_0"]) == 5
    assert played.tables["play_0"].equals(stored.tables["play_0"])
    assert played.findings == stored.findings


@pytest.mark.parametrize("study", ["bids", "tactics", "balance", "train"])
def test_a_study_that_needs_more_refuses_it(study):
    with pytest.raises(BadInput, match="ducks"):
        getattr(simulator, study)("ducks")
