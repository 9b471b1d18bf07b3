"""The options that `evaluate` and `compare` share."""

from typing import Any

import click

from explorer.cli.streams import Command, column_option
from explorer.errors import InputError
from explorer.evaluation.conventions import CHOICES, MEANINGS, Conventions, as_flags
from explorer.files.pairs import REPEATS, ROLES

# trec_eval's letters: those that take a value, and those that stand for one.
_LETTERS = {"min_grade": ["-l"], "max_retrieved": ["-M"]}
_SWITCHES = {"-c": ("queries", "judged"), "-J": ("unjudged", "drop")}


def reading_options(command: Command) -> Command:
    """Add the options that arrive as ``columns``, ``repeats`` and ``parent``."""
    parent = click.option(
        "--parent",
        metavar="SEP",
        help="Cut a run's ids at their last SEP, and count each parent at its best rank.",
    )
    repeats = click.option(
        "--repeats",
        type=click.Choice(REPEATS, case_sensitive=False),
        default=REPEATS[0],
        show_default=True,
        help="A document twice in one ranking is an error, or counts at its best rank.",
    )
    return column_option(ROLES)(repeats(parent(command)))


def convention_options(command: Command) -> Command:
    """Add an option for each convention. They arrive as keywords, ready for `chosen`."""
    for letter, (name, value) in _SWITCHES.items():
        meaning = f"trec_eval's spelling of {as_flags({name: value})}."
        command = click.option(letter, f"{name}_{value}", is_flag=True, help=meaning)(command)
    for name, default in reversed(Conventions().as_dict().items()):
        number = int if name == "max_retrieved" else float
        command = click.option(
            *_LETTERS.get(name, ()),
            f"--{name.replace('_', '-')}",
            type=click.Choice(CHOICES[name], case_sensitive=False) if name in CHOICES else number,
            metavar=None if name in CHOICES else "NUMBER",
            default=default,
            show_default=True,
            help=MEANINGS[name],
        )(command)
    return command


def chosen(options: dict[str, Any]) -> Conventions:
    context, given = click.get_current_context(), dict(options)
    for letter, (name, value) in _SWITCHES.items():
        if given.pop(f"{name}_{value}"):
            typed = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
            if typed and given[name] != value:
                raise InputError(f"{letter} contradicts {as_flags({name: given[name]})}. Keep one.")
            given[name] = value
    return Conventions.of(given)
