"""The entry point of `tfidf` and `python -m tfidf`."""

import gc
import os
import signal
import sys

INTERRUPTED = 130


def _clean_up_when_stopped() -> None:
    """Make `kill` and a closed terminal end the run as an exit does, so no temporary file stays."""
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, lambda number, frame: sys.exit(128 + number))


def main() -> None:
    # The matrices here are small, and OpenBLAS's idle threads take time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # a run makes millions of small objects and next to no cycles
    _clean_up_when_stopped()
    try:
        from tfidf.cli import run

        status = run()
    except KeyboardInterrupt:
        status = INTERRUPTED
    gc.freeze()  # spares the exit a last sweep over every module
    sys.exit(status)


if __name__ == "__main__":
    main()
