"""gridwarden bench: one module for each benchmark."""

from gridwarden_cli.lazy import PackageGroup

command = PackageGroup(__name__, name="bench", help="Measure speed and memory on this machine.")
