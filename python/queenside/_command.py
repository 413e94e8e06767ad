"""The `queens` command that the wheel installs."""

import signal
import sys

from . import _core


def main() -> None:
    # The command handles Ctrl-C itself. Python's handler would raise KeyboardInterrupt after it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.run_command(sys.argv))
