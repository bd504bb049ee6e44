"""The `yeescope` command, which lies in the package."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores this signal, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(Path(__file__).with_name("yeescope"), ["yeescope", *sys.argv[1:]])


if __name__ == "__main__":
    main()
