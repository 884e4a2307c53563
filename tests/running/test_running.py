"""Results do not depend on how the work is split, or on how much there is."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import joblib
import pytest

import simulator
from simulator.running import dispatch, tally

SETTINGS = {"strategy": "kirby", "against": ["random", "whist"], "n": 3001, "seed": 5}
posix = pytest.mark.skipif(os.name != "posix", reason="needs rusage")


@pytest.mark.parametrize("unit", ["hand", "match"])
def test_jobs_chunks_and_backends_change_nothing(unit, monkeypatch):
    def run(**more):
        result = simulator.run(**SETTINGS | {"n": 701}, unit=unit, log="log", **more)
        return result.to_json(), Path("log").read_bytes()

    expected = run(jobs=1)
    assert run(jobs=3) == expected
    with joblib.parallel_config(backend="loky"):
        assert run(jobs=2) == expected
    monkeypatch.setattr(dispatch, "CHUNK_SECONDS", 0.001)
    assert run(jobs=2) == expected
    assert simulator.run(**SETTINGS | {"n": 701}, unit=unit).to_json() == expected[0]


def test_batches_that_double_on_the_way_change_nothing(monkeypatch):
    expected = simulator.run(**SETTINGS | {"n": 70_001}).to_json()
    monkeypatch.setattr(tally, "FIRST_SHIFT", 0)
    assert simulator.run(**SETTINGS | {"n": 70_001}).to_json() == expected


@pytest.mark.parametrize(
    ("study", "settings"),
    [
        (simulator.run, {"strategy": "kirby", "unit": "match"}),
        (simulator.run, {"game": "troika", "strategy": "bold"}),
        (simulator.tactics, {"base": "steady"}),
        (simulator.tournament, {"strategy": ["whist", "hearts", "steady"]}),
        (simulator.balance, {"game": "troika", "vary": "min_bid=6,7", "strategy": "steady"}),
    ],
)
def test_the_counts_of_the_longest_run_overflow_nowhere(study, settings, monkeypatch):
    """With every count 500 million times as large, the rates must be the same."""
    usual, by_name = study(**settings, n=2000), tally.Counts.by_name
    monkeypatch.setattr(
        tally.Counts,
        "by_name",
        lambda *given: {name: x * 500_000_000 for name, x in by_name(*given).items()},
    )
    vast = study(**settings, n=2000)
    assert vast.hands == usual.hands * 500_000_000
    compared = 0
    for name, table in usual.tables.items():
        for key in (key for key in table if f"{key}_low" in table):
            if len(vast.tables[name]) == len(table):  # Some leave out what is too rare.
                expected = pytest.approx(list(table[key].astype(float)), nan_ok=True)
                assert list(vast.tables[name][key].astype(float)) == expected
                compared += 1
    assert compared >= 4


def test_chunks_that_split_a_batch_change_nothing(monkeypatch):
    expected = simulator.run(**SETTINGS, jobs=1).to_json()
    monkeypatch.setattr(dispatch, "CHUNK_SECONDS", 0)
    assert simulator.run(**SETTINGS, jobs=2).to_json() == expected
    assert simulator.run(**SETTINGS | {"seed": 6}).to_json() != expected


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 processor")
def test_a_plain_processor_gives_the_same_results(process):
    words = "--strategy", "kirby", "--against", "random", "-n", 5000, "--format", "json"
    plain = process(*words, NUMBA_CPU_NAME="x86-64", NUMBA_CPU_FEATURES="")
    assert "Compiling" in plain.stderr
    assert plain.stdout == process(*words).stdout != ""


def test_the_cache_serves_new_rules_and_line_ups_and_mends_itself(process, tmp_path):
    def run(*words):
        done = process(*words, "-n", 500, "--format", "json", SIMULATE_CACHE=str(tmp_path / "c"))
        assert done.returncode == 0
        return done.stdout, done.stderr

    first, said = run("--strategy", "kirby")
    assert said == "Compiling for this computer; later runs start sooner.\n"
    rules = "hand_size=9", "penalty=half", "ties=last_trick", "turned_treason=redeal", "trumps=none"
    changes = [f"--rule={rule}" for rule in rules]
    assert run("--against", "kirby:risk=3,mode=forbid", "--unit", "match", *changes)[1] == ""

    short, altered, *_ = sorted((tmp_path / "c" / "kernels").glob("score_*"))
    short.write_bytes(short.read_bytes()[:100])
    altered.write_bytes(altered.read_bytes()[:-200] + bytes(200))
    assert run("--strategy", "kirby") == (first, said)
    assert run("--strategy", "kirby") == (first, "")


def test_a_cache_that_cannot_be_written_is_done_without(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("SIMULATE_CACHE", "file/cache")
    new = simulator.strategy("treason")(lambda view: view.legal & -view.legal & ~(1 << 60))
    assert simulator.run(strategy=new, n=10).hands == 30


@posix
def test_memory_is_flat(process):
    def peak_megabytes(n):
        words = "-m", "simulator", "--strategy", "kirby", "-n", n, "--format", "json"
        child = subprocess.Popen([sys.executable, *words], stdout=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        assert child.returncode == 0
        return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)

    simulator.run(strategy="kirby", n=1)
    assert peak_megabytes("4M") < peak_megabytes("400k") + 15
