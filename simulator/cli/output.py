"""Prints results to standard output, and errors, notices and progress to standard error."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from simulator.reports import folder, printable

if TYPE_CHECKING:
    from simulator.reports import Result

COMPILING = "Compiling for this computer; later runs start sooner."
PROGRESS_DELAY = 0.7  # A progress bar appears after this many seconds of play.


def print_error(message: str) -> None:
    click.echo(f"Error: {printable(message)}", err=True)


def present(result: Result, style: str, out: Path | None) -> None:
    """Print a result and then save its report, in that order because the charts take longer."""
    try:
        if style == "table":
            from simulator.reports import terminal

            terminal.show(result.content, terminal.console())
        else:
            click.echo(result.to_json() if style == "json" else result.to_csv(), nl=False)
    finally:  # A reader such as `head` may have gone, but the run is still worth keeping.
        with announcing():
            page = result.save(out) if out else None
    if page:
        click.echo(f"\nReport: {printable(str(page))}", err=style != "table")
    if page and result.content.card:
        card = page.with_name(folder.CARD)
        click.echo(f"Card to print: {printable(str(card))}", err=style != "table")


@contextmanager
def announcing() -> Iterator[None]:
    """Print each notice or warning once. All the compiler's notices count as the same one."""
    said: set[str] = set()

    class PrintOnce(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            text = (
                COMPILING if record.name.startswith("simulator.compiler") else record.getMessage()
            )
            if text not in said:
                with suppress(OSError):  # The terminal may have closed, with work still to save.
                    print(text, file=sys.stderr)
            said.add(text)

    logger, handler = logging.getLogger("simulator"), PrintOnce()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


@contextmanager
def prints_aside(style: str) -> Iterator[None]:
    """Keep what a strategy prints, here or in a worker, out of JSON and CSV."""
    standard_output = os.dup(1)
    try:
        if style != "table":
            os.dup2(2, 1)
        with redirect_stdout(sys.stdout if style == "table" else sys.stderr):
            yield
    finally:
        os.dup2(standard_output, 1)
        os.close(standard_output)


@contextmanager
def progress_bar(wanted: bool) -> Iterator[Callable[[str, int, int], None]]:
    """Give a callback that draws a bar, but only on a terminal and once the run has proved long."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True)
    task = bar.add_task("")
    first_seen = None

    def advance(doing: str, done: int, total: int) -> None:
        nonlocal first_seen
        first_seen = first_seen or time.monotonic()
        if doing != bar.tasks[task].description or done < bar.tasks[task].completed:
            bar.reset(task, description=doing)
        bar.update(task, completed=done, total=total)
        if not bar.live.is_started and time.monotonic() - first_seen > PROGRESS_DELAY:
            shown.enter_context(bar)

    with ExitStack() as shown:
        yield advance
