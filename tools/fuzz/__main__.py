"""Runs one fuzzer until its time is up or a case fails."""

import argparse
import os
import random
import sys
import time
from collections.abc import Callable
from itertools import count

from fuzz import sanitizers


def main() -> int:
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("target", choices=["native", "analysis"])
    parser.add_argument("--seconds", type=float, default=600, help="how long to run (default: 600)")
    parser.add_argument("--seed", type=int, default=0, help="the first case's seed; each later case adds 1")
    parser.add_argument("--cases", type=int, help="stop after this many cases")
    options = parser.parse_args()
    if options.target == "analysis":
        from fuzz import analysis

        return run(analysis.try_case, options)
    if sanitizers.BUILD_VARIABLE not in os.environ:
        return sanitizers.run_again_sanitized()
    sanitizers.load_modules()
    from fuzz import native

    return run(native.try_case, options)


def run(try_case: Callable[[random.Random], None], options: argparse.Namespace) -> int:
    start, done = time.monotonic(), 0
    for seed in count(options.seed):
        if done == options.cases or time.monotonic() - start > options.seconds:
            break
        sanitizers.note_seed(seed)
        try:
            try_case(random.Random(seed))
        except Exception as error:
            error.add_note(f"To repeat it: python -m fuzz {options.target} --seed {seed} --cases 1")
            raise
        done += 1
    print(f"{done} cases passed in {time.monotonic() - start:.0f} s ({time.process_time():.0f} s of CPU)")
    return 0


sys.exit(main())
