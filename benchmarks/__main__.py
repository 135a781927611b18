"""Run the named benchmarks, or all of them. docs/performance.md has the method."""

import subprocess
import sys

for name in sys.argv[1:] or [
    "solver",
    "ramps",
    "ratios",
    "review",
    "challenges",
    "tables",
    "load",
    "heavy",
    "faults",
]:
    # Each in a process of its own, so that none warms or swells another.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
    print()
