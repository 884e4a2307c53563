"""Neither a partial run nor a file that is open elsewhere costs any work, on any system."""

import errno
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

import simulator
from simulator.compiler import cache
from simulator.learning import weights
from simulator.reports import folder
from simulator.studies.core import keeping
from simulator.studies.run import winning


def contents(place="."):
    paths = (path for path in Path(place).rglob("*") if path.name != folder.LOCK)
    return {x.relative_to(place).as_posix(): x.read_bytes() for x in paths if x.is_file()}


def lines(log):
    return len(Path(log).read_bytes().splitlines())


def hands(place):
    return json.loads(Path(place, folder.JSON).read_bytes())["hands"]


def interrupted(study=simulator.run, **settings):
    def ctrl_c(done, _):
        if done > 1100:
            raise KeyboardInterrupt

    with pytest.raises(simulator.Interrupted) as caught:
        study(n=100_000, jobs=1, progress=ctrl_c, **settings)
    return caught.value.result


def report_of(run):
    names = [folder.PAGE, folder.JSON, "charts/common.png", f"tables/{run}.csv"]
    return dict.fromkeys(names, run.encode())


@pytest.fixture
def hold(monkeypatch):
    """Opens a file. Windows then will not move, replace or delete it. Elsewhere we imitate that."""
    held = set()

    def guarded(change):
        def attempt(*paths, **more):
            if held & {Path(each).absolute() for each in paths}:
                raise PermissionError(errno.EACCES, "The file is in use", str(paths[0]))
            return change(*paths, **more)

        return attempt

    def open_elsewhere(path):
        files.enter_context(Path(path).open("rb"))  # noqa: SIM115
        held.add(Path(path).absolute())

    if os.name != "nt":
        for name in "replace", "rename", "unlink":
            monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    with ExitStack() as files:
        yield open_elsewhere


def test_a_partial_run_goes_beside_a_finished_report_and_log(caplog):
    simulator.run(n=50, out="keep", log="keep.jsonl")
    before = contents()
    result = interrupted(out="keep", log="keep.jsonl")
    assert before.items() <= contents().items()
    assert (result.page, result.log) == (
        Path("keep-partial/report.html"),
        Path("keep-partial.jsonl"),
    )
    assert hands("keep-partial") == lines("keep-partial.jsonl") == result.hands > 50
    assert "report as keep-partial," in caplog.text
    assert "log as keep-partial.jsonl," in caplog.text
    assert result.save("keep") == Path("keep-partial-2/report.html")
    assert result.save("fresh") == Path("fresh/report.html")


def test_a_run_interrupted_after_its_last_deal_keeps_both_logs(monkeypatch):
    def ctrl_c(*_):
        raise KeyboardInterrupt

    simulator.run(n=5, log="log")
    monkeypatch.setattr(winning, "sections", ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        simulator.run(n=10, log="log")
    assert (lines("log"), lines("log-partial")) == (5, 10)


def test_partial_weights_replace_nothing():
    Path("w-partial.npz").write_text("mine")
    result = interrupted(simulator.train, save="w.npz")
    assert result.settings["weights"] == "w-partial-2.npz"
    assert 1100 < weights.load(Path("w-partial-2.npz")).hands < 100_000
    assert Path("w-partial.npz").read_text() == "mine"


@pytest.mark.parametrize(
    ("given", "second"),
    [(".", "report-partial"), ("v1.2", "v1.2-partial"), ("r-partial", "r-partial-2")],
)
def test_the_second_folder_s_name(given, second):
    folder.write(Path(given), report_of("old"))
    assert folder.write(Path(given), report_of("new"), partial=True) == Path(second)
    assert report_of("old").items() <= contents(given).items()
    assert report_of("new").items() <= contents(second).items()


def test_the_command_keeps_both_runs_when_the_earlier_files_are_open(command, hold):
    words = "--out", "r", "--log", "log.jsonl"
    command(*words, "-n", 20)
    before = contents()
    hold("r/tables/seats.csv")
    hold("log.jsonl")
    status, out, err = command(*words, "-n", 30)
    assert (status, "Hands won" in out) == (0, True)
    assert before.items() <= contents().items()
    assert hands("r-new") == lines("log-new.jsonl") == 30
    assert f"Report: {Path('r-new/report.html')}" in out
    assert "Saved the new log as log-new.jsonl" in err
    assert "Saved the new report as r-new" in err


@pytest.mark.parametrize("name", [*report_of("old"), folder.MANIFEST])
def test_whichever_file_is_open_the_earlier_report_stays_whole(name, hold):
    folder.write(Path("r"), report_of("old"))
    before = contents("r")
    hold(f"r/{name}")
    assert folder.write(Path("r"), report_of("new")) == Path("r-new")
    assert contents("r") == before
    assert report_of("new").items() <= contents("r-new").items()


@pytest.mark.parametrize("step", range(9))  # Four files leave; the manifest and four files arrive.
def test_ctrl_c_during_a_refresh_leaves_the_earlier_report_whole(step, monkeypatch):
    def replace_then_ctrl_c(*paths, replace=os.replace):
        replace(*paths)
        if next(steps) == step:
            raise KeyboardInterrupt

    folder.write(Path("r"), report_of("old"))
    before, steps = contents(), iter(range(100))
    monkeypatch.setattr(os, "replace", replace_then_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        folder.write(Path("r"), report_of("new"))
    assert contents() == before


def test_new_weights_go_beside_earlier_ones_that_are_open(hold):
    simulator.train(n=1000, jobs=1, save="w.npz")
    hold("w.npz")
    result = simulator.train(n=1000, jobs=1, seed=7, save="w.npz")
    assert result.settings["weights"] == "w-new.npz"
    assert "expert:weights=w-new.npz" in " ".join(result.findings)
    assert {name: weights.load(Path(name)).seed for name in contents()} == {
        "w.npz": 0,
        "w-new.npz": 7,
    }


def test_a_draft_that_is_open_is_kept_under_its_own_name(hold, caplog):
    Path("log.draft").write_bytes(b"new")
    hold("log.draft")
    assert keeping.keep("log", Path("log.draft"), Path("log"), False) == Path("log.draft")
    assert contents() == {"log.draft": b"new"}
    assert "as log.draft" in caplog.text


def test_a_cache_entry_that_is_open_stays_usable(hold, monkeypatch):
    monkeypatch.setenv("SIMULATE_CACHE", "cache")
    cache.write("key", b"code")
    hold("cache/kernels/key")
    cache.write("key", b"code")
    assert (cache.read("key"), list(contents())) == (b"code", ["cache/kernels/key"])


PARENT = """
import multiprocessing, os, time
from simulator.running.interrupts import follow_parent

def work():
    os.getppid = lambda: multiprocessing.parent_process().pid  # As on Windows.
    follow_parent()
    print("ready", flush=True)
    time.sleep(30)
    print("outlived its parent", flush=True)

if __name__ == "__main__":
    multiprocessing.get_context("spawn").Process(target=work).start()
    time.sleep(600)
"""


def test_a_worker_ends_with_its_parent_where_getppid_never_changes():
    Path("parent.py").write_text(PARENT)
    with subprocess.Popen([sys.executable, "parent.py"], stdout=subprocess.PIPE) as parent:
        ready = parent.stdout.readline()
        parent.kill()
        assert (ready.strip(), parent.stdout.read()) == (b"ready", b"")
