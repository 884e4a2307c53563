"""Results do not depend on how the work is split, and a run can be stopped."""

import json
import os
import platform
import signal
import subprocess
import sys
import time
from pathlib import Path

import joblib
import pytest

import simulator
from simulator.running import dispatch

SETTINGS = {"strategy": "kirby", "against": ["random", "whist"], "n": 3001, "seed": 5}
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and rusage")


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
    rules = "players=5", "penalty=half", "ties=last_trick", "turned_treason=redeal", "trumps=none"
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


def test_an_interrupt_keeps_whole_chunks():
    def interrupt(done, _):
        if done > 2000:
            raise KeyboardInterrupt

    with pytest.raises(simulator.Interrupted) as caught:
        simulator.run(strategy="kirby", n="300k", log="log", progress=interrupt)
    partial = caught.value.result
    assert partial.partial
    assert len(Path("log").read_text().splitlines()) == partial.hands
    whole = simulator.run(strategy="kirby", n=partial.hands // 3)
    for column in "win_rate", "tie_rate", "win_share":
        assert list(partial.tables["seats"][column]) == pytest.approx(whole.tables["seats"][column])


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_the_finished_part(jobs):
    def heed_ctrl_c():
        """A background job inherits an order to ignore it."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    # Long enough to interrupt, yet with a log that fits on a disk if the interrupt is missed.
    words = "-m", "simulator", "-n", "1M", "--format", "json", "--log", "log", "--jobs", jobs
    with subprocess.Popen(
        [sys.executable, *words], stdout=subprocess.PIPE, preexec_fn=heed_ctrl_c
    ) as child:
        while child.poll() is None and not (Path("log").exists() and Path("log").stat().st_size):
            time.sleep(0.02)
        child.send_signal(signal.SIGINT)
        report = json.loads(child.communicate()[0])
    assert child.returncode == 130
    assert report["partial"]
    assert report["hands"] == len(Path("log").read_text().splitlines())
    assert report["findings"][0].startswith("Interrupted")
