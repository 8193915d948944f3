"""Prints each operator's worst error in ULP as a table, with a column for each device."""

import argparse
import json
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from twinop.table import read_table


@dataclass
class Run:
    worst: dict[str, float] = field(default_factory=dict)
    failed: Counter[str] = field(default_factory=Counter)

    def cell(self, op: str) -> str:
        if op not in self.worst:
            return ""
        error = f"{self.worst[op]:.2f}" if self.worst[op] else "0.5"
        return f"{error} ({self.failed[op]} fail)" if self.failed[op] else error


def read_report(path: Path, runs: dict[str, Run]) -> None:
    run, complete = Run(), False
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for record in map(json.loads, filter(str.strip, lines)):
                complete = record["type"] == "summary"
                if record["type"] == "run":
                    run = runs.setdefault(record["device"]["name"], run)
                elif record["type"] == "case" and record["status"] != "skip":
                    op = record["op"]
                    run.worst[op] = max(run.worst.get(op, 0), record.get("ulp_error", 0))
                    run.failed[op] += record["status"] not in ("pass", "xpass")
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not a report of twinop validate: {error}") from error
    if not complete:
        raise ValueError(f"{path} has no summary, so its run did not end")


def main() -> int:
    parser = argparse.ArgumentParser("python3 -m twinop.accuracy", description=__doc__)
    parser.add_argument("reports", type=Path, nargs="+", metavar="RUN.jsonl")
    parser.add_argument("--twinop", default="twinop", metavar="COMMAND", help="default: twinop")
    options = parser.parse_args()
    runs: dict[str, Run] = {}
    try:
        for path in options.reports:
            read_report(path, runs)
        table = read_table(options.twinop)
    except (OSError, ValueError) as error:
        print(f"accuracy: {error}", file=sys.stderr)
        return 2
    rows = [["operator", "limit", *(device.replace("|", "\\|") for device in runs)]]
    rows.append(["---"] * len(rows[0]))
    for op in table:
        if any(op.name in run.worst for run in runs.values()):
            rows.append([f"`{op.name}`", op.limit, *(run.cell(op.name) for run in runs.values())])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return 0


if __name__ == "__main__":
    sys.exit(main())
