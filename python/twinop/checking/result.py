"""What a check found, as objects and as text."""

import textwrap
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from twinop.dataset import Array, shape_text
from twinop.dtypes import by_name
from twinop.jobs import Job
from twinop.tensors import Spec

MOST_REASONS, MOST_VALUES = 12, 40


def indented(text: str) -> str:
    return textwrap.indent(text, "  ")


def array_lines(label: str, array: Array, spec: Spec) -> str:
    """Flat, in row-major order. Each float has the digits that tell it from its neighbours."""
    start = f"{label} = "
    text = np.array2string(
        array.ravel(),
        100,
        separator=", ",
        prefix=start,
        formatter={"all": str},
        threshold=MOST_VALUES,
        edgeitems=4,
    )
    notes = [f"{spec.dtype} {shape_text(spec.shape)}"]
    if spec.axis is not None:
        notes.append(f"scales along axis {spec.axis}")
    elif spec.scale is not None:
        notes.append(f"scale {np.float32(spec.scale)!s}, zero {spec.zero}")
    return f"{start}{text}  ({', '.join(notes)})"


@dataclass
class Cause:
    """Failures that look alike, and the smallest that was found of them. Its arrays are NumPy's,
    with bf16 widened to f32 and quantized values as their integers."""

    count: int
    symptom: str
    only: list[str]  # what they share, and the passing cases lack
    case: str
    least: bool  # no step makes the case smaller
    reason: str
    rerun: str
    job: Job | None = None
    inputs: dict[str, Array] = field(default_factory=dict)
    expected: dict[str, Array] = field(default_factory=dict)
    got: dict[str, Array] = field(default_factory=dict)

    def keep(self, job: Job, *stored: dict[str, Array]) -> None:
        specs = job.inputs | job.outputs
        self.job = job
        self.inputs, self.expected, self.got = (
            {name: by_name()[specs[name].dtype].numbers(array) for name, array in arrays.items()}
            for arrays in stored
        )

    def values(self) -> list[str]:
        if not self.job:
            return []
        specs = self.job.inputs | self.job.outputs
        lines = [array_lines(name, array, specs[name]) for name, array in self.inputs.items()]
        for name in self.job.outputs:
            for label, arrays in ("expected", self.expected), ("     got", self.got):
                if name in arrays:
                    lines.append(array_lines(f"{label} {name}", arrays[name], specs[name]))
        return lines

    def __str__(self) -> str:
        lines = [", ".join(self.only)] if self.only else []
        lines.append(f"{'least' if self.least else 'example'} case: {self.case}")
        lines += map(indented, [*self.values(), self.reason])
        lines.append(f"again: {self.rerun}")
        return "\n".join([f"{self.count} with {self.symptom}", *map(indented, lines)])


@dataclass(repr=False)
class Result:
    name: str  # of the function
    op: str
    judge: str
    passed: int
    failed: int
    known: int  # the failures that a baseline excuses
    weak: int  # the passes that a constant output would have got too
    left_out: Counter[str]  # by reason
    causes: list[Cause]
    faults: list[str]  # what fails the check, other than a case
    records: list[dict[str, Any]]  # those of the report

    def headline(self) -> str:
        total = self.passed + self.failed + self.known
        verb = f"fails {self.failed}" if self.failed else f"passes {self.passed}"
        notes = [f"judge: {self.judge}"]
        notes += [
            f"{n} {what}" for what, n in (("known to fail", self.known), ("weak", self.weak)) if n
        ]
        notes += [f"{self.left_out.total()} more left out"] if self.left_out else []
        return f"{self.name} {verb} of {total} cases of {self.op} ({', '.join(notes)})"

    def __repr__(self) -> str:
        return f"<twinop.Result: {self.headline()}>"

    def __str__(self) -> str:
        parts = ["\n".join([*self.faults, self.headline()])]
        parts += [f"CAUSE {number}: {cause}" for number, cause in enumerate(self.causes, 1)]
        if self.left_out and not self.causes:
            shown = self.left_out.most_common(MOST_REASONS)
            lines = [f"{count:6} {reason}" for reason, count in shown]
            if rest := self.left_out.total() - sum(count for _, count in shown):
                lines.append(f"{rest:6} for other reasons")
            parts.append("\n".join(["left out:", *lines]))
        return "\n\n".join(parts)


class CheckWarning(UserWarning):
    """A function passed, but may not have met the cases that its caller meant it to."""

    __module__ = "twinop"


class CheckFailure(AssertionError):
    """A case failed, or none ran."""

    __module__ = "twinop"

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result
