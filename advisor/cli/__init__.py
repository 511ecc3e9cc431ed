"""The commands."""

import io
import sys


def main() -> None:
    from advisor.cli.commands import app, with_default_command

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy console cannot show every column name
    app(with_default_command(sys.argv[1:]), prog_name="advisor")
