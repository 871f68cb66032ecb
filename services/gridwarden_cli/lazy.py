"""A command group whose subcommands are the modules of a package."""

import importlib
import keyword
import pkgutil
from typing import Any

import click


class PackageGroup(click.Group):
    """Imports a subcommand only when it is used: some take seconds to import."""

    def __init__(self, package: str, **options: Any) -> None:
        super().__init__(**options)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(importlib.import_module(self._package).__path__)
        return sorted(module.name.removesuffix("_") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = importlib.import_module(f"{self._package}.{module}").command
        return command
