"""The `handhold` command."""

import sys
from importlib import import_module

import click

from companion.errors import BadInput

# Each is `command` in the module of that name, imported only when it is called for.
COMMANDS = ("board", "check", "demo", "doctor", "games", "haste", "odds", "playtest", "print")


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"companion.cli.{cmd_name}").command
        return command


@click.group(cls=LazyGroup)
def handhold() -> None:
    """A table companion for zero-gravity boarding actions."""


def main() -> None:
    try:
        handhold(prog_name="handhold")
    except BadInput as error:
        click.echo(error, err=True)
        sys.exit(2)
