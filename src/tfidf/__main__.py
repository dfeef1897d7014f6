"""The entry point of `tfidf` and `python -m tfidf`."""

import gc
import os
import signal
import sys

INTERRUPTED = 130


def main() -> None:
    # The matrices here are small, and OpenBLAS's idle threads take time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # a run makes millions of small objects and next to no cycles
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # with clean-up
    try:
        from tfidf.cli import run

        status = run()
    except KeyboardInterrupt:
        status = INTERRUPTED
    gc.freeze()  # spares the exit a last sweep over every module
    sys.exit(status)


if __name__ == "__main__":
    main()
