"""A long run says how long it will take."""

import itertools
from types import SimpleNamespace

import pytest

import simulator
from simulator.running import forecast


@pytest.mark.parametrize(
    ("step", "said"), [(0.1, None), (0.001, "about 17 minutes"), (0.0001, "about 2.8 hours")]
)
def test_it_goes_by_the_pace_after_the_first_results(step, said, monkeypatch, caplog):
    """Compiling takes 100 seconds, and then each second does another step."""
    monkeypatch.setattr(forecast, "time", SimpleNamespace(monotonic=itertools.count(100).__next__))
    watcher = forecast.Forecast()
    for number in range(1, 10):
        watcher.update(number * step)
    assert [said in each for each in caplog.messages] == ([True] if said else [])


def test_a_run_makes_a_forecast(monkeypatch, caplog):
    monkeypatch.setattr(forecast, "TIMED_SECONDS", 1e-9)
    monkeypatch.setattr(forecast, "LONG_SECONDS", 0)
    simulator.run(n=200_000, jobs=1)
    assert "This will take about" in caplog.text
