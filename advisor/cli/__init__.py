"""The commands."""

import io
import signal
import sys


def main() -> None:
    from advisor.cli.commands import app, with_default_command

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy console cannot show every column name
    # Being told to end must tidy up as Ctrl-C does: no half-written files, and no workers left behind.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    app(with_default_command(sys.argv[1:]), prog_name="advisor")
