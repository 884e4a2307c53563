"""Says how long a long run will take, once its pace is known."""

import logging
import time

TIMED_SECONDS, LONG_SECONDS = 5, 60

logger = logging.getLogger(__name__)


class Forecast:
    def __init__(self) -> None:
        self._first: tuple[float, float] | None = None
        self._is_made = False

    def update(self, part_done: float) -> None:
        """The pace is timed from the first results on, which leaves out any compiling."""
        now = time.monotonic()
        started, done_then = self._first = self._first or (now, part_done)
        if self._is_made or now - started < TIMED_SECONDS:
            return
        self._is_made = True
        left = (now - started) * (1 - part_done) / (part_done - done_then)
        if left > LONG_SECONDS:
            wait = (
                f"{left / 3600:,.1f} hours" if left > 7200 else f"{max(left / 60, 2):.0f} minutes"
            )
            logger.warning(
                "This will take about %s more. Ctrl-C stops it, and keeps what is done.", wait
            )
