"""The `kabe` command. Each subcommand is the `command` of the module with its name in `commands/`."""

from importlib import import_module
from typing import Any

import click

from kabe_server.exits import reporting_errors

COMMANDS = (
    "serve",
    "solve",
    "validate",
    "hint",
    "explain",
    "grade",
    "repair",
    "scan",
    "convert",
    "render",
    "generate",
    "book",
    "worker",
    "site",
    "catalogue",
    "feedback",
)


class LazyGroup(click.Group):
    """Imports only the command that runs, so that `kabe solve` does not wait for Flask."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.commands.{cmd_name}").command if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reporting_errors():  # --help prints from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_errors():
            return super().invoke(ctx)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kabe")
def main() -> None:
    """Play, learn, solve and make Nurikabe and Double Choco."""
