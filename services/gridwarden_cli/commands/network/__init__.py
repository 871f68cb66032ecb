"""gridwarden network: one module for each subcommand."""

from gridwarden_cli.lazy import PackageGroup

command = PackageGroup(__name__, name="network", help="Check and export network models.")
