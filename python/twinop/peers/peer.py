"""A library under test: its adapters, and the known differences that its results are rid of."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numpy as np

from twinop import Job, Quantized, Result, Skip, check, reference
from twinop.dataset import Array
from twinop.dtypes import by_name
from twinop.tensors import to_host

NAMES = "numpy", "onnxruntime", "torch"
MOST_ELEMENTS = 1 << 22
PLAIN = ["bool", "u8", "s8", "u16", "s16", "u32", "s32", "s64", "f16", "bf16", "f32"]

Adapter = Callable[..., Any]


@dataclass(frozen=True)
class Difference:
    """`where` gets a call's inputs and attributes by name, and its `job`. It gives the elements of
    the outputs that may differ, which are then taken from the reference so that the others are
    still judged; or True, to leave the case out."""

    name: str  # as in docs/peers.md
    ops: str  # globs
    dtypes: str  # globs, for the first data input
    where: Callable[[Any], Any]

    def reaches(self, job: Job) -> bool:
        data = next(each.name for each in job.op.inputs if each.role == "data")
        pairs = (job.op.name, self.ops), (job.inputs[data].dtype, self.dtypes)
        return all(any(fnmatchcase(word, g) for g in globs.split()) for word, globs in pairs)


@dataclass
class Peer:
    version: str
    adapters: dict[str, Adapter]
    differences: list[Difference]
    refuses: Callable[[Exception], bool]  # the library says that it does not take the arguments
    dtypes: list[str]
    arrays: str = "numpy"
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # for `check`, by operator
    is_sound: Callable[[], bool] = lambda: True  # its device still works

    def check(
        self, op: str, *, raw: bool = False, most_elements: int = MOST_ELEMENTS, **options: Any
    ) -> Result:
        """With `raw`, the known differences are left in."""
        judged = Judged(self, [] if raw else self.differences, most_elements)
        adapter = self.adapters[op]

        @functools.wraps(adapter)
        def fn(*args: Any, **kwargs: Any) -> Any:
            return judged.call(adapter, args, kwargs)

        fn.__name__ = "adapter"
        usual = dict(layouts=True, broadcast=True, empty=True, scalar=True, dtype="all")
        usual |= self.options.get(op, {}) | options
        return check(fn, op, arrays=self.arrays, where=judged.take, **usual)  # type: ignore[arg-type]


@dataclass
class Judged:
    peer: Peer
    differences: list[Difference]
    most_elements: int
    job: Job = field(init=False)

    def take(self, job: Job) -> bool:
        self.job = job
        specs = (job.inputs | job.outputs).values()
        return all(s.dtype in self.peer.dtypes and s.size <= self.most_elements for s in specs)

    def call(self, adapter: Adapter, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        job, masks = self.job, []
        if known := [each for each in self.differences if each.reaches(job)]:
            stored = stored_inputs(job, args)
            numbers = {n: by_name()[job.inputs[n].dtype].numbers(a) for n, a in stored.items()}
            call = SimpleNamespace(job=job, **numbers, **job.attributes)
        for each in known:
            if np.any(mask := each.where(call)):
                if not np.ndim(mask):
                    raise Skip(f"known: {each.name}")
                masks.append(mask)
        try:
            result = adapter(*args, **kwargs)
        except Exception as error:
            if not self.peer.refuses(error):
                raise
            said = str(error).strip().partition("\n")[0]
            brief = re.sub(r"(?<![a-zA-Z\d])-?\d+(, ?-?\d+)*", "N", said)
            raise Skip(f"refused: {brief if len(brief) < 110 else '... ' + brief[-100:]}") from None
        return mend(job, stored, result, masks) if masks else result


def stored_inputs(job: Job, args: tuple[Any, ...]) -> dict[str, Array]:
    """Every adapter takes its inputs first, and in order."""
    tensors = (each.values if isinstance(each, Quantized) else each for each in args)
    return {name: to_host(each)[1] for name, each in zip(job.inputs, tensors, strict=False)}


def mend(job: Job, inputs: dict[str, Array], result: Any, masks: list[Array]) -> Any:
    mask, right = functools.reduce(np.logical_or, masks), reference.compute(job, inputs)
    results = list(result) if isinstance(result, tuple | list) else [result]
    for i, each in enumerate(job.op.outputs[: len(results)]):
        if each.name in right:
            dtype, (plain, got) = by_name()[job.outputs[each.name].dtype], to_host(results[i])
            if (plain, got.shape) == (dtype.plain, right[each.name].shape):
                results[i] = dtype.shown(np.where(mask, right[each.name], got))
    return results


@functools.cache
def load(name: str, device: str = "cpu") -> Peer:
    peer: Peer = import_module(f"twinop.peers.{name}_peer").make(device)
    return peer
