"""The `sim` command."""

import signal
import sys

from . import _sim


def main() -> int:
    """Runs the command line, and returns the exit status."""
    # The program deals with Ctrl-C itself, and Python would add a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _sim.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
