"""Ctrl-C, a kill, a full disk, a closed pipe or a rival run leaves nothing wrong behind."""

import errno
import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import simulator
from simulator.reports import folder
from simulator.running import recorder
from simulator.studies.core import log_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

SLOW = """
from simulator import strategy

@strategy("treason", compiled=False)
def slow(view):
    return view.legal & -view.legal
"""


@pytest.fixture
def start():
    """Starts the command as a terminal would, and can cap the size of any file that it writes."""
    import resource

    children = []

    def begin(*words, most_bytes=500_000_000, stdout=subprocess.PIPE):
        def prepare():
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job would ignore it.
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

        command = [sys.executable, "-B", "-m", "simulator", *map(str, words)]
        pipes = {"stdout": stdout, "stderr": subprocess.PIPE, "text": True}
        children.append(subprocess.Popen(command, **pipes, preexec_fn=prepare, process_group=0))
        return children[-1]

    yield begin
    for child in children:
        with child:
            child.kill()


def wait_for_the_log(child):
    while not any(path.stat().st_size for path in Path().glob("log.*.draft")):
        assert child.poll() is None, child.communicate()
        time.sleep(0.01)


def contents(place="."):
    paths = (path for path in Path(place).rglob("*") if path.name != folder.LOCK)
    return {path.relative_to(place): path.read_bytes() for path in paths if path.is_file()}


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


def test_an_early_interrupt_of_a_vast_run_is_the_same_as_a_shorter_run():
    def interrupt(done, _):
        if done > 1_100_000:
            raise KeyboardInterrupt

    with pytest.raises(simulator.Interrupted) as caught:
        simulator.run(strategy="whist", n=1e12, progress=interrupt)
    partial = caught.value.result
    whole = simulator.run(strategy="whist", n=partial.hands // 3)
    assert (partial.partial, whole.partial) == (True, False)
    assert partial.content.tables == whole.content.tables


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (signal.SIGINT, "--jobs 1"),
        (signal.SIGINT, "--jobs 2"),
        (signal.SIGINT, "--jobs 2 --strategy slow.py:slow"),
        (signal.SIGTERM, "--jobs 2 --strategy slow.py:slow"),
    ],
)
def test_ctrl_c_reports_the_finished_part_and_leaves_no_workers(number, words, start):
    Path("slow.py").write_text(SLOW)
    child = start("-n", "500k", "--format", "json", "--log", "log", *words.split())
    wait_for_the_log(child)
    workers = psutil.Process(child.pid).children(recursive=True)
    (os.killpg if number == signal.SIGINT else os.kill)(child.pid, number)
    out, err = child.communicate()  # This waits for the workers too, which share the pipes.
    report = json.loads(out)
    assert (child.returncode, report["partial"], "Traceback" in err) == (130, True, False)
    assert report["hands"] == len([json.loads(x) for x in Path("log").read_text().splitlines()])
    assert report["findings"][0].startswith("Interrupted")
    assert workers or "slow" not in words
    left = psutil.wait_procs(workers, timeout=1)[1]
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)


def test_a_kill_leaves_the_earlier_log_and_no_workers(start):
    simulator.run(n=5, log="log")
    earlier = Path("log").read_bytes()
    Path("slow.py").write_text(SLOW)
    child = start("-n", "500k", "--log", "log", "--jobs", 2, "--strategy", "slow.py:slow")
    wait_for_the_log(child)
    child.kill()
    child.communicate(timeout=60)  # The workers hold the pipes for as long as they live.
    assert Path("log").read_bytes() == earlier


@pytest.mark.parametrize(
    ("words", "place"), [("--log log", "log"), ("--out r", "r"), ("train --save w.npz", "w.npz")]
)
def test_a_full_disk_leaves_what_was_there(words, place, start, command):
    assert command(*words.split(), "-n", 1000, "--format", "json")[0] == 0
    before = contents()
    child = start(*words.split(), "-n", 1000, "--seed", 1, "--format", "json", most_bytes=20_000)
    _, err = child.communicate()
    assert (child.returncode, err.strip().endswith(f"{place}: File too large.")) == (1, True)
    assert contents() == before


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_full_disk_does_not_lose_the_result_in_python(interrupted, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def progress(*_):
        if interrupted:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(folder, "_replace", full)
        with pytest.raises(OSError, match=r"(?s)No space left.*\.result") as caught:
            simulator.run(n=20_000, out="r", progress=progress)
    result = caught.value.result
    assert result.partial == interrupted
    # Intervals depend on the batches, which are sized for the deals that were asked for.
    wins = [x.tables["strategies"].win_rate for x in (result, simulator.run(n=result.hands))]
    assert list(wins[0]) == list(wins[1])
    assert result.save("elsewhere").is_file()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("style", ["table", "json"])
def test_output_that_cannot_be_written_fails_but_keeps_the_report(style, start):
    simulator.run(n=100, out="expected")
    reader, writer = os.pipe()
    os.close(reader)
    complaints = {
        "closed": "",
        "full": "Error: Cannot write the output: No space left on device.\n",
    }
    for name, file in ("closed", writer), ("full", os.open("/dev/full", os.O_WRONLY)):
        child = start("-n", 100, "--format", style, "--out", name, stdout=file)
        os.close(file)
        assert (child.communicate()[1], child.returncode) == (complaints[name], 1)
        assert contents(name) == contents("expected")


def test_a_log_can_go_down_a_pipe():
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as pool:
        piped = pool.submit(Path("pipe").read_bytes)
        simulator.run(n=300, log="pipe")
    simulator.run(n=300, log="log")
    assert piped.result() == Path("log").read_bytes()


def test_a_run_outlives_the_reader_of_its_log(command):
    def peek():
        with Path("pipe").open("rb") as pipe:
            return pipe.read(9)

    os.mkfifo("pipe")
    with ThreadPoolExecutor() as pool:
        peeked = pool.submit(peek)
        status, out, err = command("-n", 9000, "--log", "pipe", "--format", "json")
    assert (status, json.loads(out)["hands"], peeked.result()) == (0, 9000, b'{"index":')
    assert "not logged" in err


def test_a_log_that_is_too_large_is_refused(monkeypatch):
    simulator.run(n=5, log="log")
    before = contents()
    with pytest.raises(simulator.BadInput, match=r"about [78]\d\d\.\d GB, but the limit is 100"):
        simulator.run(n=1e9, log="log")
    usage = log_file.shutil.disk_usage(".")._replace(free=5_000_000)
    monkeypatch.setattr(log_file.shutil, "disk_usage", lambda _: usage)
    with pytest.raises(simulator.BadInput, match=r"the disk has room for 5\.0 MB"):
        simulator.run(game="troika", n=5000, log="log")
    monkeypatch.setattr(recorder, "MOST_HANDS", 500)
    with pytest.raises(simulator.BadInput, match="500 hands for each match"):
        simulator.run(n=1, unit="match", rule={"rubbers": 1000}, log="log")
    assert contents() == before


def report_of(run):
    names = [folder.PAGE, folder.JSON, *(f"charts/{x}.png" for x in ("common", run))]
    return {name: run.encode() * 1000 for name in names}


def test_a_kill_at_any_point_of_a_refresh_leaves_no_mixture():
    dying = """
import os, sys
from pathlib import Path
from simulator.reports import folder

files, steps = eval(sys.argv[1]), iter(range(int(sys.argv[2]), -1, -1))
changes = "open", "os.rename", "os.remove"
sys.addaudithook(
    lambda event, given: event in changes and "refreshed" in str(given[0]) and not next(steps)
    and os._exit(9)
)
folder.write(Path("refreshed"), files)
"""
    place, old, new = Path("refreshed"), report_of("old"), report_of("new")
    for steps in range(100):
        folder.write(place, old)
        assert {path.as_posix() for path in contents(place)} == {*old, folder.MANIFEST}
        status = subprocess.call([sys.executable, "-c", dying, repr(new), str(steps)])
        left = {x: (place / x).read_bytes() for x in old | new if (place / x).exists()}
        assert left.items() <= old.items() or left.items() <= new.items()
        assert folder.PAGE not in left or left in (old, new)
        if status != 9:
            break
    assert (status, left, steps > 10) == (0, new, True)


def test_two_runs_in_one_folder_take_turns():
    together, place = threading.Barrier(2), Path("r")

    def write(run):
        together.wait()
        folder.write(place, report_of(run))

    with ThreadPoolExecutor(2) as pool:
        for _ in range(20):
            list(pool.map(write, ["one", "two"]))
            left = {path.as_posix(): data for path, data in contents(place).items()}
            del left[folder.MANIFEST]
            assert left in (report_of("one"), report_of("two"))


def test_two_runs_fill_one_cache_and_one_log(start, monkeypatch, tmp_path):
    simulator.run(strategy="random", n=2000, log="expected")
    monkeypatch.setenv("SIMULATE_CACHE", str(tmp_path / "cache"))
    words = "--strategy", "random", "-n", 2000, "--log", "log", "--format", "json"
    rivals = [start(*words), start(*words)]
    outputs = [each.communicate()[0] for each in rivals]
    assert start(*words).communicate() == (outputs[0], "")
    assert outputs[0] == outputs[1] != ""
    assert Path("log").read_bytes() == Path("expected").read_bytes()
    assert not list(Path().rglob("*.draft"))
