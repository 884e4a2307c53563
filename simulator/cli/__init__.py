"""Runs the `simulate` command, and turns errors into messages and exit codes."""

import io
import sys
from collections import Counter
from collections.abc import Sequence

import click

from simulator import __version__
from simulator.cli.listing import list_command
from simulator.cli.output import print_error
from simulator.cli.studies import COMMANDS, EXAMPLES, run
from simulator.errors import BadInput, ClusterFault, StrategyFault
from simulator.running.interrupts import all_as_ctrl_c

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

_HINTS_FOR_REPEATS = {
    "strategy": " To compare several strategies, use simulate tournament.",
    "rules": " Add to house rules with --rule, or compare several with simulate balance.",
}


class RunByDefault(click.Group):
    """Treats options with no command before them as options of `run`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0].startswith("-") and args[0] not in ("-h", "--help", "--version"):
            args = ["run", *args]
        return super().parse_args(ctx, args or ["--help"])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command:
            _refuse_repeats(command, click.Context(command, ctx), words)
        return name, command, words

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each.get_help_record(ctx) for each in run.params]
        with formatter.section("Options of a run"):
            formatter.write_dl([record for record in options if record])
        super().format_options(ctx, formatter)


def _refuse_repeats(command: click.Command, context: click.Context, words: list[str]) -> None:
    """Refuse an option that is given twice, since Click would silently keep only the last."""
    _, _, given = command.make_parser(context).parse_args(list(words))
    for option, times in Counter(given).items():
        if (
            times > 1
            and isinstance(option, click.Option)
            and not (option.multiple or option.is_flag)
        ):
            remedy = _HINTS_FOR_REPEATS.get(str(option.name), "")
            raise BadInput(f"{option.opts[0]} is given {times} times, but takes one value.{remedy}")


@click.group(
    cls=RunByDefault,
    commands=[*COMMANDS, list_command],
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="simulate %(version)s")
def simulate() -> None:
    """Play millions of hands of a card game between strategies, and report who wins.

    With no command, it does a run.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may lack a character of ours.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with all_as_ctrl_c():
            simulate.main(arguments, "simulate", standalone_mode=False)
    except click.UsageError as error:
        print_error(f"{error.format_message()} See simulate --help.")
        return BAD_INPUT
    except BadInput as error:
        print_error(str(error))
        return BAD_INPUT
    except (StrategyFault, ClusterFault) as error:
        print_error("\n".join([str(error), *getattr(error, "__notes__", [])]))
        return FAILED
    except OSError as error:
        print_error(f"{error.filename or 'Cannot write the output'}: {error.strerror}.")
        return FAILED
    except click.Abort:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    return DONE
