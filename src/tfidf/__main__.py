"""The entry point of `tfidf` and `python -m tfidf`."""

import gc
import os
import signal
import sys
from types import FrameType

SIGNAL_STATUS_BASE = 128  # shells report a run that signal n ended with the exit status 128 + n
INTERRUPTED_STATUS = SIGNAL_STATUS_BASE + signal.SIGINT.value  # 130, after Ctrl-C


def main() -> None:
    """Set up the process, run the command line, and exit with its status."""
    # The matrices here are small, and OpenBLAS's idle threads take time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # a run makes millions of small objects and almost no reference cycles
    _install_stop_handlers()
    try:
        from tfidf.cli import run  # imported here, so that Ctrl-C during the import is caught too

        status = run()
    except KeyboardInterrupt:
        status = INTERRUPTED_STATUS
    gc.freeze()  # otherwise the garbage collector goes through every module once more at exit
    sys.exit(status)


def _install_stop_handlers() -> None:
    """Make `kill` and a closed terminal raise SystemExit, so that temporary files are deleted.

    A signal that is being ignored, as SIGHUP is under nohup, stays ignored.
    """
    for name in "SIGTERM", "SIGHUP":
        signal_number = getattr(signal, name, None)  # Windows has no SIGHUP
        if signal_number and signal.getsignal(signal_number) != signal.SIG_IGN:
            signal.signal(signal_number, _exit_on_signal)


def _exit_on_signal(signal_number: int, frame: FrameType | None) -> None:
    """Exit with the status that shells use for this signal."""
    sys.exit(SIGNAL_STATUS_BASE + signal_number)


if __name__ == "__main__":
    main()
