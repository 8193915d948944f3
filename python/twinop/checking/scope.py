"""Which cases a function gets. Each reason for leaving one out says how to ask for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from twinop.catalogue import Operator
from twinop.checking.binding import OUT, Binding
from twinop.checking.bridge import Place
from twinop.dataset import Array
from twinop.dtypes import dtype_of, dtypes
from twinop.errors import InvalidError, suggestion
from twinop.jobs import Job
from twinop.tensors import Spec

__tracebackhide__ = True

ALL = "all"
MOST_BORROWED_ELEMENTS = 1 << 20


def read_dtypes(op: Operator, asked: Any) -> dict[str, list[str] | str]:
    """By tensor, each a list or ALL. The first data input's is also that of the other data."""
    first = first_data(op)
    tensors = [each.name for each in op.inputs + op.outputs]
    lists: dict[str, list[str] | str] = {first: [op.usual_dtype]}
    for name, types in (asked if isinstance(asked, Mapping) else {first: asked}).items():
        if name not in tensors:
            raise InvalidError(
                f'dtype: {op.name} has no tensor "{name}"{suggestion(name, tensors)}'
            )
        if isinstance(types, str) and types == ALL:
            lists[name] = ALL
        elif types is not None:
            several = isinstance(types, list | tuple | set | frozenset)
            lists[name] = [dtype_of(each, "dtype").name for each in (types if several else [types])]
    for name in [] if lists[first] == ALL else lists[first]:
        if name not in op.dtypes:
            raise InvalidError(f"dtype: {op.name} does not take {name}, but {', '.join(op.dtypes)}")
    return lists


def first_data(op: Operator) -> str:
    return next(each.name for each in op.inputs if each.role == "data")


def is_dense(spec: Spec, place: Place) -> bool:
    """The `offset` layout has the strides of a dense tensor, and an odd offset."""
    step = 1
    for length, stride in zip(spec.shape[::-1], place.strides[::-1], strict=True):
        if length > 1 and stride != step:
            return not spec.size
        step *= length
    return place.offset % 16 == 0


def broadcasts(job: Job) -> bool:
    for each in job.op.inputs:
        if each.role in ("parameter", "variance") and each.name in job.inputs:
            usual = job.derived(each.name)
            if job.inputs[each.name].shape != tuple(usual.shape[: usual.rank]):
                return True
    operands = [t.name for t in job.op.inputs if t.role in ("data", "condition")]
    shapes = [job.inputs[name].shape for name in operands if name in job.inputs]
    if job.op.family == "matrix":
        return any(len(shape) < 2 or shape[:-2] != shapes[0][:-2] for shape in shapes)
    return job.op.family not in ("convolution", "movement") and len(set(shapes)) > 1


@dataclass(frozen=True)
class Scope:
    binding: Binding
    dtypes: dict[str, list[str] | str]
    outputs: list[str]
    layouts: bool
    broadcast: bool
    empty: bool
    scalar: bool
    out_of_range: bool
    where: Callable[[Job], object] | None

    def inferred(self, job: Job) -> dict[str, Spec]:
        """The outputs that the function has to assume, if it is not shown them."""
        for names in self.outputs, job.outputs:
            try:
                return replace(job, outputs=dict.fromkeys(names, Spec())).validated().outputs
            except InvalidError:
                continue
        return {}

    def unasked_dtype(self, job: Job, inferred: dict[str, Spec]) -> str | None:
        first = first_data(job.op)
        tensors = {each.name: each for each in job.op.inputs + job.op.outputs}
        for name in dict.fromkeys([first, *job.inputs, *job.outputs]):
            dtype = (job.inputs | job.outputs)[name].dtype
            if name in self.dtypes:
                asked = self.dtypes[name]
            elif name in job.outputs:
                asked = [inferred[name].dtype] if name in inferred else ALL
            elif tensors[name].role == "data":
                asked = [job.inputs[first].dtype]
            else:
                derived = job.derived(name).dtype
                asked = [dtypes()[derived].name] if derived else ALL
            if asked != ALL and dtype not in asked:
                way = "[...]" if name == first else f'{{"{name}": [...]}}'
                return f"another type of {name} (ask with dtype={way})"
        return None

    def unasked_kind(self, job: Job, places: dict[str, Place]) -> str | None:
        shown = job.inputs | job.outputs if self.binding.takes(OUT) else job.inputs
        data = [t.name for t in job.op.inputs if t.role == "data" and t.name in job.inputs]
        if not self.layouts and not all(is_dense(shown[name], places[name]) for name in shown):
            return "not dense (ask with layouts=True)"
        if not self.broadcast and broadcasts(job):
            return "a broadcast (ask with broadcast=True)"
        if not self.empty and not all(each.size for each in (job.inputs | job.outputs).values()):
            return "empty (ask with empty=True)"
        if not self.scalar and not any(job.inputs[name].shape for name in data):
            return "a scalar (ask with scalar=True)"
        return None

    def leaves_out(self, job: Job, places: dict[str, Place]) -> str | None:
        for name in job.outputs:
            if name not in self.outputs:
                return f"{name} is computed (name it in outputs=[...])"
        inferred = self.inferred(job)
        if reason := self.unasked_dtype(job, inferred) or self.binding.misfit(job):
            return reason
        for name, spec in job.outputs.items():
            # A listed type is one that the function is known to give.
            usual = inferred.get(name, Spec())
            fixed = self.dtypes.get(name) == [spec.dtype] and spec.scale is None
            if not self.binding.takes(OUT) and spec != (
                Spec(spec.dtype, usual.shape) if fixed else usual
            ):
                return f"{name} has its own type, shape or scale (take `out` as a parameter)"
        if reason := self.unasked_kind(job, places):
            return reason
        return "`where` is false" if self.where and not self.where(job) else None

    def leaves_out_values(self, job: Job, inputs: dict[str, Array]) -> str | None:
        for each in job.op.inputs:
            if each.role == "indices" and not self.out_of_range:
                length = job.inputs[first_data(job.op)].shape[job.attributes["axis"]]
                if np.any((inputs[each.name] < -length) | (inputs[each.name] >= length)):
                    return "an index out of range (ask with out_of_range=True)"
        return None

    def untried(self, tried: set[tuple[str, str]]) -> list[tuple[str, str]]:
        """The tensors and listed types that no case had."""
        lists = {name: types for name, types in self.dtypes.items() if types != ALL}
        return [(name, t) for name in lists for t in lists[name] if (name, t) not in tried]

    def narrowed(self, untried: list[tuple[str, str]]) -> "Scope":
        """To the small cases that have one of these."""

        def makes_up(job: Job) -> object:
            specs = job.inputs | job.outputs
            small = all(each.size <= MOST_BORROWED_ELEMENTS for each in specs.values())
            lacked = any((name, each.dtype) in untried for name, each in specs.items())
            return small and lacked and (not self.where or self.where(job))

        return replace(self, where=makes_up)
