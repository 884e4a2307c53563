"""A real Dask cluster of separate processes, on loopback, that cannot read the user's files."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest

import simulator
from simulator.running import cluster as clustering
from simulator.running.worker import Worker
from simulator.studies.balance.rule_search import stored_play

BLINDFOLD = """
import os, sys

def refuse(event, given):
    if event in ("open", "os.listdir", "os.scandir") and "users-own" in str(given[0]):
        raise PermissionError(given[0])

sys.addaudithook(refuse)
"""
HELPERS = """
from simulator.cards import QUEENS

def queens(view):
    return view.legal & QUEENS & ~view.beaters
"""
MINE = """
import functools, os, random, time
import cluster_helpers
from simulator import strategy
from simulator.cards import highest, lowest

@strategy("treason")
def dumper(view):
    return highest(cluster_helpers.queens(view)) or lowest(view.legal)

@strategy("treason", compiled=False)
def plain(view):
    return dumper(view) if view.history else highest(view.legal)

dice = random.Random()

@functools.cache
def choices(cards):
    return [lowest(cards), *choices(cards ^ lowest(cards))] if cards else []

@strategy("treason", compiled=False)
def seeded(view):
    dice.seed(view.noise)
    if view.trick == 0:
        time.sleep(1e-4)  # Another thread would now get its turn.
    return dice.choice(choices(view.legal))

@strategy("treason")
def wordy(view):
    return "QS".lower()

@strategy("treason")
def cheat(view):
    return lowest(view.hand)

@strategy("treason", compiled=False)
def fatal(view):
    os._exit(1)

def kings_count_double(trick):
    return (trick.usual[0] + (trick.cards & (0xF << 44) != 0),)
"""


class Cluster:
    def __init__(self, folder):
        self._folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            assert self.processes[0].poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def _start(self, role, *words, **variables):
        local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        variables["DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES"] = "1"
        with (self._folder / "output").open("a") as output:
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.dask_{role}", *words, *local],
                cwd=self._folder,
                env=os.environ | variables,
                stdout=output,
                stderr=output,
            )
        self.processes.append(process)
        return process

    def add_workers(self, number, threads=1, **variables):
        words = self.address, "--no-nanny", "--nthreads", str(threads), "--preload", BLINDFOLD
        with distributed.Client(self.address, set_as_default=False) as client:
            before = len(client.nthreads())
            added = [self._start("worker", *words, **variables) for _ in range(number)]
            client.wait_for_workers(before + number, 120)
        return added


@pytest.fixture
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    for process in started.processes:
        process.kill()
        process.wait()


@pytest.fixture(autouse=True)
def _private_files(tmp_path, monkeypatch, _own_folder):
    (tmp_path / "users-own").mkdir()
    monkeypatch.chdir(tmp_path / "users-own")
    Path("mine.py").write_text(MINE)
    Path("cluster_helpers.py").write_text(HELPERS)


@pytest.fixture
def remotely(cluster, monkeypatch):
    """Carries out a study on the cluster, and fails if any hand is played here."""

    def run(study, **settings):
        with monkeypatch.context() as patch:
            patch.setattr(Worker, "__init__", lambda *_: pytest.fail("it played here"))
            return study(**settings, scheduler=cluster.address)

    return run


def test_every_study_gives_the_local_result(cluster, remotely, command, monkeypatch):
    cluster.add_workers(2, threads=2)
    simulator.train(n=2000, save="w.npz")
    # The built-in kernels are compiled once, here. The workers must compile the user's own.
    simulator.run(against="expert:weights=w.npz", n=1)
    simulator.bids(n=1)
    mine = Path("mine.py").absolute()
    monkeypatch.syspath_prepend(".")
    imported = __import__("mine").dumper
    for study, settings in [
        (simulator.run, {"strategy": f"{mine}:dumper", "against": "expert:weights=w.npz"}),
        (simulator.run, {"strategy": "mine.py:plain", "holding": "QS"}),
        (simulator.run, {"strategy": imported, "rule": "trick_rule=mine.py:kings_count_double"}),
        (simulator.run, {"strategy": "mine.py:seeded"}),
        (
            simulator.run,
            {"rule": {"legal_rule": lambda x: ~x.trumps, "hand_rule": lambda x: x.took}},
        ),
        (simulator.tactics, {"base": "mine.py:dumper"}),
        (simulator.tournament, {"strategy": ["mine.py:dumper", "whist", "kirby"]}),
        (simulator.bids, {}),
    ]:
        assert remotely(study, **settings, n=700).to_json() == study(**settings, n=700).to_json()
    del sys.modules["mine"], sys.modules["cluster_helpers"]

    words = "--strategy", "mine.py:dumper", "-n", 9000, "--format", "json"
    far = command(*words, "--log", "far", "--scheduler", cluster.address)
    assert far == command(*words, "--log", "near")
    assert Path("far").read_bytes() == Path("near").read_bytes()

    with pytest.raises(simulator.StrategyFault, match=r"played the illegal card .* in deal"):
        remotely(simulator.run, strategy="mine.py:cheat")
    with pytest.raises(simulator.BadInput, match=r"Cannot compile .*mine\.py"):
        remotely(simulator.run, strategy="mine.py:wordy")


def test_a_worker_killed_midway_changes_nothing(cluster, remotely, monkeypatch):
    workers = cluster.add_workers(3)

    def killing(worker):
        return lambda done, total: total / 8 < done < total and worker.kill()

    settings = {"strategy": "mine.py:dumper", "n": "3M"}
    far = remotely(simulator.run, **settings, progress=killing(workers[0]))
    assert far.to_json() == simulator.run(**settings).to_json()

    vary = {"trick_rule": ["none", "mine.py:kings_count_double"]}
    settings = {"vary": vary, "budget": "50k", "n": 200}
    with monkeypatch.context() as patch:
        patch.setattr("simulator.learning.store.cache_folder", lambda: Path("far"))
        patch.setattr("simulator.learning.store.Training", lambda *_: pytest.fail("trained here"))
        far = remotely(simulator.balance, **settings, progress=killing(workers[1]))
    assert far.to_json() == simulator.balance(**settings).to_json()
    assert len(list(Path("far/experts").iterdir())) == 6
    assert [each.poll() is None for each in workers] == [False, False, True]


def test_a_search_finds_the_same_on_a_cluster(cluster, remotely, monkeypatch):
    cluster.add_workers(2)
    vary = ["ties=void,last_trick", "penalty=all,half,2"]
    settings = {"search": True, "vary": vary, "aim": "fewest ties", "strategy": "steady", "n": 200}
    with monkeypatch.context() as patch:
        patch.setattr(stored_play, "cache_folder", lambda: Path("far"))
        far = remotely(simulator.balance, **settings)
    assert far.to_json() == simulator.balance(**settings).to_json()


def test_a_worker_with_another_version_is_refused(cluster, remotely, tmp_path_factory):
    other = tmp_path_factory.mktemp("other") / "simulator"
    shutil.copytree(Path(simulator.__file__).parent, other)
    with (other / "__init__.py").open("a") as file:
        file.write('__version__ = "0.0.9"\n')
    (own,) = cluster.add_workers(1)

    def swap(done, total):
        if own.poll() is None:
            cluster.add_workers(1, PYTHONPATH=str(other.parent))
            own.kill()
            own.wait()

    with pytest.raises(simulator.ClusterFault, match=r"has simulate 0\.0\.9 .* but this is"):
        remotely(simulator.run, n="1e10", progress=swap)
    with pytest.raises(simulator.BadInput, match=r"has simulate 0\.0\.9 .* but this is"):
        remotely(simulator.run)


def test_work_that_kills_its_workers_is_given_up(cluster, remotely):
    cluster.add_workers(2)
    with pytest.raises(simulator.ClusterFault, match="killed every worker"):
        remotely(simulator.run, strategy="mine.py:fatal", n=1)


def test_an_interrupt_and_a_lost_scheduler_each_end_the_run(cluster, remotely):
    def interrupt(done, total):
        raise KeyboardInterrupt

    cluster.add_workers(1)
    with pytest.raises(simulator.Interrupted) as caught:
        remotely(simulator.run, n="1e10", progress=interrupt)
    assert caught.value.result.partial
    with pytest.raises(simulator.ClusterFault, match="scheduler was lost"):
        remotely(simulator.run, n="1e10", progress=lambda *_: cluster.processes[0].kill())


def test_a_cluster_that_cannot_work_is_refused(cluster, command, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address, complaint in [
            (cluster.address, "has no workers"),
            (f"127.0.0.1:{deaf.getsockname()[1]}", "Cannot reach a Dask scheduler"),
            (" ", "Cannot reach"),
            ("127.0.0.1:abc", "Cannot reach"),
            (cluster.address.replace("tcp", "http"), "Cannot reach"),
            (cluster.address.replace("tcp", "tls"), "Cannot reach"),
        ]:
            # Only the real scheduler needs time to answer.
            monkeypatch.setattr(clustering, "CONNECT_SECONDS", 5 if "workers" in complaint else 1)
            status, _, err = command("--scheduler", address)
            assert status == 2
            assert complaint in err
