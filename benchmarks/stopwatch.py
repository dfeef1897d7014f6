"""Run a command, and print its wall seconds and the peak MiB of its largest process.

This is a process of its own because a child's peak starts at its parent's size.
"""

import resource
import subprocess
import sys
import time

start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
seconds = time.perf_counter() - start
if done.returncode not in (0, 1) or "Traceback" in done.stderr:  # 1 is "nothing found"
    sys.exit(done.stderr)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak / 2 ** (20 if sys.platform == "darwin" else 10))
