"""``ranking-explorer worksheet``."""

import click

from explorer.cli.progress import terminal_progress
from explorer.exercises.classroom import Classroom, checked_name
from explorer.exercises.sets import read_set
from explorer.exercises.worksheet import printed, sheets


@click.command()
@click.option("--class-code", required=True, help="With the alias, it fixes the numbers.")
@click.option(
    "--alias", "aliases", required=True, multiple=True, help="Repeat it for several learners."
)
@click.option("--key", is_flag=True, help="Add the answers, the working and the common mistakes.")
@click.option(
    "--set", "set_file", metavar="FILE", help="A set in TOML.  [default: the built-in set]"
)
def command(class_code: str, aliases: tuple[str, ...], key: bool, set_file: str | None) -> None:
    """Print a learner's exercises as HTML."""
    classroom = Classroom(checked_name(class_code, "The class code"))
    if set_file is not None:
        classroom = classroom.with_set(read_set(set_file))
    made = []
    with terminal_progress() as show:
        for sheet in sheets(classroom, aliases):
            made.append(sheet)
            show("Making worksheets", len(made) / len(aliases))
    # As bytes, so that the line ends are the same on every system.
    click.echo(printed(classroom, made, key=key).encode(), nl=False)
