"""Checks every operator that a library has, and prints each cause with its least input."""

import argparse
import os
import sys
from collections import Counter
from fnmatch import fnmatchcase

from twinop import Error
from twinop.peers.peer import MOST_ELEMENTS, NAMES, load
from twinop.peers.pool import check_all


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python3 -m twinop.peers", description=__doc__)
    add = parser.add_argument
    add("peer", choices=NAMES)
    add("--device", default="cpu", help="for torch, such as cuda")
    add("--op", action="append", metavar="GLOB", help="only these operators; may be repeated")
    add("--case", metavar="LINE", help="only this case")
    add("--suite", choices=["smoke", "precommit", "nightly"])
    add("--most-elements", type=int, default=MOST_ELEMENTS, metavar="N", help="in any tensor")
    add("--seed", type=int, default=0)
    add("--raw", action="store_true", help="let the known differences fail")
    add("--verbose", action="store_true", help="show more failures, and count what was refused")
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="default: one for each core")
    add("--shrink-time", type=float, default=10, metavar="SECONDS", help="for each operator")
    add("--time-limit", type=float, default=float("inf"), metavar="SECONDS", help="for them all")
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if options.device != "cpu" and options.peer != "torch":
        parser.error(f"{options.peer} runs only on the cpu")
    return options


def main() -> int:
    options = read_options()
    # The processes share the cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    try:
        peer = load(options.peer, options.device)
    except (ImportError, Error) as error:
        print(f"peers: {error}", file=sys.stderr)
        return 2
    globs = options.case.split()[:1] if options.case else options.op or ["*"]
    for glob in globs:
        if not any(fnmatchcase(op, glob) for op in peer.adapters):
            print(f"peers: {options.peer} has no adapter for {glob}", file=sys.stderr)
            return 2
    ops = [op for op in peer.adapters if any(fnmatchcase(op, glob) for glob in globs)]
    print(peer.version, flush=True)
    verdicts: Counter[str] = Counter()
    total = 0
    for op, (verdict, text), cases in check_all(options, ops):
        verdicts[verdict] += 1
        total += cases
        print(f"{verdict} {op}: {text}", flush=True)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    print(f"{verdicts.total()} operators, {total} cases: {counts}")
    return int(set(verdicts) != {"pass"})


if __name__ == "__main__":
    sys.exit(main())
