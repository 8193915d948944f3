"""`run` and `infer`: from Python's arguments to a job, and back."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from twinop import device as opencl
from twinop import reference
from twinop.catalogue import Operator, Tensor, Value, operator, read_attributes, write_attributes
from twinop.dataset import Array
from twinop.dtypes import Dtype, by_name, dtype_of, dtypes
from twinop.errors import InvalidError, suggestion
from twinop.jobs import Job
from twinop.tensors import Spec, describe, literal_numbers, store_literal

Outputs = str | list[str] | tuple[str, ...] | None


def sort_arguments(op: Operator, inputs: Sequence[Any], named: dict[str, Any]) -> dict[str, Any]:
    """All by their own names, and without those that are None."""
    if len(inputs) > len(op.inputs):
        names = ", ".join(each.name for each in op.inputs)
        raise InvalidError(
            f"{op.name} takes {names}, but got {len(inputs)} inputs; attributes go by name"
        )
    known = {each.alias: each.name for each in op.inputs + op.outputs if each.alias}
    known |= {each.name: each.name for each in op.inputs + op.outputs}
    known |= {each.name: each.name for each in op.attributes}
    given = {each.name: value for each, value in zip(op.inputs, inputs, strict=False)}
    for name, value in named.items():
        if name not in known:
            hint = suggestion(name, known)
            raise InvalidError(f'{op.name} has no attribute or tensor "{name}"{hint}')
        if known[name] in given:
            raise InvalidError(f"{op.name} got {known[name]} twice")
        given[known[name]] = value
    return {name: value for name, value in given.items() if value is not None}


def usual_outputs(op: Operator, attributes: dict[str, Value]) -> list[str]:
    """The table does not say that the attributes of `split` count its parts."""
    lengths, count = attributes.get("split"), attributes.get("num_outputs")
    parts = len(lengths) if lengths and isinstance(lengths, tuple) else count
    if isinstance(parts, int) and parts > 0:
        return [each.name for each in op.outputs[:parts]]
    return op.usual_outputs


def choose_outputs(job: Job, given: dict[str, Any], outputs: Outputs) -> dict[str, Spec]:
    """In the order of the result."""
    op = job.op
    named = [each.name for each in op.outputs if each.name in given]
    if outputs is None:
        wanted = usual_outputs(op, job.attributes) + named
        outputs = [each.name for each in op.outputs if each.name in wanted]
    specs = dict.fromkeys(op.check_outputs(outputs), Spec())
    for name in named:
        if name not in specs:
            raise InvalidError(f"{name} is described, but it is not among the outputs")
        spec = given[name]
        if not isinstance(spec, Spec | str | type | np.dtype):
            raise InvalidError(f"{name} is an output, so it takes a type or a twinop.Spec")
        specs[name] = spec if isinstance(spec, Spec) else Spec(spec)
    return specs


def is_literal(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(is_literal, value))
    return isinstance(value, int | float | range) and not isinstance(value, np.generic)


def literal_dtype(job: Job, tensor: Tensor, values: list[Array]) -> Dtype:
    """`values` are the numbers that are to share the type."""
    kinds = {each.dtype.kind for each in values if each.size}
    own = "f32" if "f" in kinds else "bool" if kinds == {"b"} else "s64"
    if tensor.role != "data":
        return dtypes().get(job.derived(tensor.name).dtype, by_name()[own])
    for each in job.op.inputs:
        if each.role == "data" and not each.own_type and each.name in job.inputs:
            beside = dtype_of(job.inputs[each.name].dtype, each.name)
            if job.inputs[each.name].scale is not None and not tensor.own_type:
                raise InvalidError(f"{each.name} is quantized, so {tensor.name} must be too")
            return by_name()[own] if tensor.own_type else beside
    return by_name()[own if own in job.op.dtypes else job.op.usual_dtype]


def take_inputs(job: Job, given: dict[str, Any]) -> dict[str, Array]:
    """Describes them in the job: arrays first, and then the numbers that take their types."""
    arrays = {}
    tensors = [each for each in job.op.inputs if each.name in given]
    literals = [each for each in tensors if is_literal(given[each.name])]
    for name in (each.name for each in tensors if each not in literals):
        if isinstance(given[name], Spec):
            job.inputs[name] = given[name]
        else:
            job.inputs[name], arrays[name] = describe(given[name], name)
    data = [each for each in literals if each.role == "data" and not each.own_type]
    for each in sorted(literals, key=lambda each: each not in data):
        peers = data if each in data else [each]
        dtype = literal_dtype(job, each, [literal_numbers(given[t.name], t.name) for t in peers])
        if each.role == "indices" and literal_numbers(given[each.name], each.name).dtype == bool:
            raise InvalidError(f"{each.name} are bools; for a mask, pass np.flatnonzero(mask)")
        arrays[each.name] = store_literal(given[each.name], dtype, each.name)
        job.inputs[each.name] = Spec(dtype.name, arrays[each.name].shape)
    return arrays


def make_job(
    name: str, inputs: Sequence[Any], outputs: Outputs, named: dict[str, Any]
) -> tuple[Job, dict[str, Array], list[str]]:
    """A valid job, its inputs' elements, and the order of the result."""
    op = operator(name)
    given = sort_arguments(op, inputs, named)
    made = write_attributes(op, {each.name: given.get(each.name) for each in op.attributes})
    job = Job(op, read_attributes(op, made), {}, {})
    arrays = take_inputs(job, given)
    specs = choose_outputs(job, given, outputs)
    job = replace(job, outputs=specs)
    if any(spec.axis is not None and spec.shape is None for spec in specs.values()):
        # Scales along an axis are checked against a shape, so that is inferred first.
        bare = replace(job, outputs={name: Spec(shape=spec.shape) for name, spec in specs.items()})
        for name, inferred in bare.validated().outputs.items():
            specs[name] = replace(specs[name], shape=inferred.shape)
    return job.validated(), arrays, list(specs)


def one_or_all(results: list[Any]) -> Any:
    return results[0] if len(results) == 1 else tuple(results)


def infer(op: str, /, *inputs: Any, outputs: Outputs = None, **named: Any) -> Any:
    """Checks what `run` would, and gives a Spec for each of its results. It needs no device, and
    an input may be a Spec too."""
    job, _, order = make_job(op, inputs, outputs, named)
    return one_or_all([job.outputs[name] for name in order])


def run(
    op: str, /, *inputs: Any, outputs: Outputs = None, device: str | int | None = None, **named: Any
) -> Any:
    """Runs an operator, and gives a new array, or a tuple of them if there are several outputs.

    inputs: arrays, Quantized ones or numbers, in the operator's order; None omits one.
    named: attributes, inputs, and the type or Spec of an output, as in `y=np.float16`.
    outputs: the names of those to compute, in place of the usual ones.
    device: as `--device` of the command, so "reference" runs the scalar twin.
    """
    job, arrays, order = make_job(op, inputs, outputs, named)
    for name in job.inputs.keys() - arrays.keys():
        raise InvalidError(f"{name} is a Spec, which has no elements; those are for twinop.infer")
    selector = ("" if device is None else str(device)) or os.environ.get("TWINOP_DEVICE", "")
    if selector.lower() == "reference":
        results = reference.compute(job, arrays)
    else:
        results = opencl.compute(job, arrays, selector)
    specs = [(job.outputs[name], results[name]) for name in order]
    return one_or_all([spec.wrap(by_name()[spec.dtype].shown(array)) for spec, array in specs])
