"""Checking a peer's operators in worker processes."""

import argparse
import faulthandler
import multiprocessing
import shlex
import time
import traceback
from collections.abc import Iterator
from multiprocessing.connection import Connection, wait

from twinop import CheckFailure, Result
from twinop.peers.peer import load

Outcome = tuple[str, str]  # a verdict, and what to print


def samples(result: Result) -> list[str]:
    """A cause may hold several differences, so this gives a failure of each type and fill."""
    found = {}
    for record in result.records:
        if record["type"] == "case" and record["status"] not in ("pass", "skip"):
            kind = tuple(
                word for word in record["case"].split() if word.startswith(("dtype=", "fill="))
            )
            worst = record.get("details", record["reason"]).strip().rpartition("\n")[2]
            found[kind] = f"  {record['case'][:300]}\n    {worst}"
    return list(found.values())[:12]


def check_one(options: argparse.Namespace, op: str) -> tuple[Outcome, int]:
    peer, verdict = load(options.peer, options.device), "pass"
    chosen = {
        key: getattr(options, key)
        for key in ("raw", "suite", "seed", "shrink_time", "case", "most_elements")
    }
    try:
        result = peer.check(op, **chosen)
    except CheckFailure as failure:
        result, verdict = failure.result, "fail"
    except Exception:
        return ("error", traceback.format_exc()), 0
    for cause in result.causes:
        words = [options.peer, "--device", options.device, "--raw", "--case", cause.case]
        cause.rerun = f"python3 -m twinop.peers {shlex.join(words)}"
    lines = [*result.faults, result.headline(), *(f"CAUSE: {each}" for each in result.causes)]
    lines += samples(result) if options.verbose else []
    for reason, count in result.left_out.most_common():
        if options.verbose and reason.startswith(("known:", "refused:", "adapter:")):
            lines.append(f"{count:6} {reason}")
    return (verdict, "\n".join(lines)), result.passed + result.failed


def work(options: argparse.Namespace, connection: Connection) -> None:
    faulthandler.enable()
    while op := connection.recv():
        connection.send(
            (*check_one(options, op), sound := load(options.peer, options.device).is_sound())
        )
        if not sound:
            return


def check_all(options: argparse.Namespace, ops: list[str]) -> Iterator[tuple[str, Outcome, int]]:
    """Each in a worker process, so that a library that crashes or loses its device costs one."""
    context = multiprocessing.get_context("spawn")
    deadline = time.monotonic() + options.time_limit
    busy: dict[Connection, str] = {}
    while (ops or busy) and (left := deadline - time.monotonic()) > 0:
        while ops and len(busy) < options.jobs:
            ours, theirs = context.Pipe()
            context.Process(target=work, args=(options, theirs), daemon=True).start()
            theirs.close()
            busy[ours] = ops.pop()
            ours.send(busy[ours])
        for ready in wait(list(busy), min(left, 60)):
            assert isinstance(ready, Connection)
            op = busy.pop(ready)
            try:
                outcome, cases, sound = ready.recv()
            except (EOFError, ConnectionError):
                outcome, cases, sound = ("crash", "its process died"), 0, False
            yield op, outcome, cases
            if sound and ops:
                busy[ready] = ops.pop()
            if sound:
                ready.send(busy.get(ready))
    for op in [*busy.values(), *ops]:
        yield op, ("unfinished", "the time limit came first"), 0
