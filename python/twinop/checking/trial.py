"""The user's function as a backend."""

import traceback
import warnings
from bdb import BdbQuit
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from twinop import abi
from twinop.catalogue import Operator
from twinop.checking.arrays import Allocation, Lender
from twinop.checking.binding import OUT
from twinop.checking.bridge import Place, Refusal
from twinop.checking.scope import Scope
from twinop.dataset import Array, shape_text
from twinop.dtypes import by_name
from twinop.errors import DeviceError, Error
from twinop.jobs import Job
from twinop.tensors import Quantized, Spec, desc_of, spec_of, to_host

__tracebackhide__ = True

# A case is held four times over on its way here, so the command is to skip those of gigabytes.
MOST_BYTES = 1 << 30


class Skip(Exception):
    """Raise it from a function to leave a case out. Its text is the reason that is counted."""


class WrongResult(Exception):
    """What the function returned is not the outputs."""


@dataclass
class Witness:
    """One call of the function. The arrays are of stored elements."""

    job: Job
    inputs: dict[str, Array]
    got: dict[str, Array] = field(default_factory=dict)
    error: str = ""


def stored_result(result: Any, name: str, job: Job) -> Array:
    """Nothing is converted, since a cast or a broadcast could hide a fault."""
    spec = job.outputs[name]
    if isinstance(result, Quantized):
        given = Spec(spec.dtype, spec.shape, result.scale, result.zero, result.axis)
        if spec.scale is None or spec_of(desc_of(given, name)) != spec:
            raise WrongResult(f"it returned {name} with another scale or zero than {spec}")
        result = result.values
    if not hasattr(result, "dtype"):
        raise WrongResult(f"it returned {type(result).__name__} for {name}, and not an array")
    if np.ma.is_masked(result):
        raise WrongResult(f"it returned {name} with masked elements")
    plain, array = to_host(result)
    # A comparison's u8 is a truth value, which is 255 where it is true.
    if (
        (plain, spec.dtype) == ("bool", "u8")
        and job.takes(name, "bool")
        and not job.takes(name, "f32")
    ):
        plain, array = "uint8", np.where(array, np.uint8(255), np.uint8(0))
    if plain != (wanted := by_name()[spec.dtype].plain):
        raise WrongResult(f"it returned {name} as {plain}; it must be {wanted}")
    if array.shape != spec.shape:
        raise WrongResult(
            f"it returned {name} with the shape {array.shape}; it must be {spec.shape}"
        )
    return array.copy()


def story_of(error: Exception) -> str:
    """Its traceback, from the function on."""
    if isinstance(error, WrongResult):
        return str(error)
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [
        each for each in told.stack if Path(each.filename).parent != Path(__file__).parent
    ]
    return "".join(told.format()).rstrip()


@dataclass
class Trial:
    fn: Callable[..., Any]
    name: str
    op: Operator
    scope: Scope
    lend: Lender
    subnormals: bool
    tried: set[tuple[str, str]] = field(default_factory=set)  # tensors, with their types
    latest: Witness | None = None
    watching: bool = False
    witnesses: list[Witness] = field(default_factory=list)  # of the calls while it is watching

    def describe(self, device: abi.DeviceInfo) -> None:
        device.name = self.name.encode(errors="replace")[:200]
        device.platform = b"Python"
        device.subnormals = self.subnormals
        device.max_buffer_bytes = MOST_BYTES

    def prepare(self, job: Job, places: dict[str, Place]) -> None:
        reason = self.scope.leaves_out(job, places) if job.op is self.op else "another operator"
        if reason:
            raise Refusal(abi.UNSUPPORTED, reason)

    def results(self, returned: Any, job: Job) -> dict[str, Array]:
        names = self.scope.outputs
        values = list(returned) if isinstance(returned, tuple | list) else [returned]
        if len(values) > (len(self.op.outputs) if names == self.op.usual_outputs else len(names)):
            raise WrongResult(f"it returned {len(values)} values; it must be {', '.join(names)}")
        named = dict(zip(names, values, strict=False))
        for name in job.outputs.keys() - named.keys():
            raise WrongResult(f"it did not return {name}; name what it returns in outputs=[...]")
        return {name: stored_result(named[name], name, job) for name in job.outputs}

    def call(self, job: Job, values: dict[str, Any]) -> dict[str, Array]:
        """What it returned, which is nothing if it wrote to `out`."""
        outs = tuple(values.get(name) for name in self.scope.outputs)
        everything = job.attributes | values | {OUT: outs[0] if len(outs) == 1 else outs}
        args, kwargs = self.scope.binding.arguments(everything)
        # The cases overflow and divide by zero on purpose.
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore", RuntimeWarning)
            returned = self.fn(*args, **kwargs)
        # A launch gives an event or the like, which a lambda passes on.
        is_result = isinstance(returned, tuple | list | Quantized) or hasattr(returned, "dtype")
        if not is_result and self.scope.binding.takes(OUT):
            return {}
        return self.results(returned, job)

    def borrow(self, allocation: Allocation) -> tuple[Any, Callable[[], object]]:
        """A stray access spoils a CUDA context for good, and later cases would take the blame."""
        try:
            return self.lend(allocation)
        except Exception as error:
            if not self.latest or not self.latest.error or isinstance(error, Error):
                raise
            job = self.latest.job
            tensors = [f"{name}: {s.dtype} {shape_text(s.shape)}" for name, s in job.inputs.items()]
            words = ", ".join(tensors + [f"{k}={v}" for k, v in job.attributes.items()])
            raise DeviceError(
                f"the device takes no more arrays, since {self.name}({words}) failed:\n"
                + self.latest.error
            ) from error

    def run(self, job: Job, places: dict[str, Place], memory: dict[str, Array]) -> None:
        specs = job.inputs | job.outputs
        held = {
            name: Allocation(memory[name], by_name()[spec.dtype], spec.shape, places[name])
            for name, spec in specs.items()
        }
        inputs = {name: held[name].view() for name in job.inputs}
        if reason := self.scope.leaves_out_values(job, inputs):
            raise Refusal(abi.UNSUPPORTED, reason)
        witness = Witness(
            job, {name: each.copy() for name, each in inputs.items() if self.watching}
        )
        if self.watching:
            self.witnesses.append(witness)
        shown = specs if self.scope.binding.takes(OUT) else job.inputs
        loans = {name: self.borrow(held[name]) for name in shown}
        poison = {name: held[name].view().tobytes() for name in job.outputs if name in shown}
        self.latest = witness
        types = {(name, spec.dtype) for name, spec in specs.items()}
        try:
            results = self.call(job, {name: specs[name].wrap(loans[name][0]) for name in loans})
            # A device may only now tell of a kernel that failed.
            for _, bring_back in loans.values():
                bring_back()
            for name in results.keys() & poison.keys():
                if held[name].view().tobytes() not in (poison[name], results[name].tobytes()):
                    raise WrongResult(f"it wrote one {name} to `out`, and returned another")
        except Skip as skip:
            raise Refusal(abi.UNSUPPORTED, str(skip) or "the function raised Skip") from None
        except BdbQuit:
            raise
        except Exception as error:
            self.tried |= types
            witness.error = story_of(error)
            brief = "" if isinstance(error, WrongResult) else f"it raised {type(error).__name__}: "
            raise Refusal(abi.DEVICE_FAILURE, f"{brief}{error}") from None
        self.tried |= types
        for name, array in results.items():
            np.copyto(held[name].view(), array)
        witness.got = {name: held[name].view() for name in job.outputs}
