"""How a job becomes a call of the user's function, by that function's signature."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import Parameter
from typing import Any

from twinop.catalogue import Operator
from twinop.errors import suggestion
from twinop.jobs import Job

__tracebackhide__ = True

OUT = "out"
TAKE_IT = "(take it as a parameter)"
POSITIONAL = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD


@dataclass
class Binding:
    # Each parameter, and the input, attribute or OUT that it gets; None keeps its default.
    parameters: list[tuple[Parameter, str | None]] = field(default_factory=list)
    more_inputs: list[str] = field(default_factory=list)  # for *args
    more_attributes: list[str] = field(default_factory=list)  # for **kwargs

    def takes(self, name: str) -> bool:
        bound = [each for _, each in self.parameters]
        return name in bound + self.more_inputs + self.more_attributes

    def unbound(self) -> list[str]:
        return [parameter.name for parameter, name in self.parameters if name is None]

    def misfit(self, job: Job) -> str | None:
        """Why the function cannot be told of this job."""
        for name in job.inputs:
            if not self.takes(name):
                return f"{name} is there {TAKE_IT}"
        omitted = {each.name for each in job.op.inputs} - job.inputs.keys()
        for parameter, bound in self.parameters:
            if bound in omitted and parameter.default is Parameter.empty:
                return f"{bound} is omitted (give its parameter a default)"
        for each in job.op.attributes:
            if job.attributes[each.name] != each.default and not self.takes(each.name):
                return f"{each.name} is not the default {TAKE_IT}"
        return None

    def arguments(self, values: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        args, kwargs = [], {name: values[name] for name in self.more_attributes}
        for parameter, name in self.parameters:
            if parameter.kind in POSITIONAL:
                args.append(values.get(name or "", parameter.default))
            elif name in values:
                kwargs[parameter.name] = values[name]
        more = [values[name] for name in self.more_inputs if name in values]
        # A default that is passed on may be a sentinel that a built-in does not take back.
        for parameter, name in reversed([] if more else self.parameters[: len(args)]):
            if name in values:
                break
            assert parameter.default is not Parameter.empty
            args.pop()
        return args + more, kwargs


def parameters_of(fn: Callable[..., Any], op: Operator) -> list[Parameter]:
    try:
        return list(inspect.signature(fn).parameters.values())
    except ValueError:  # a built-in, like most of PyTorch's
        return [Parameter(each.name, Parameter.POSITIONAL_ONLY) for each in op.inputs if each.usual]


def bind_inputs(slots: list[Parameter], op: Operator) -> dict[str, str]:
    """By name if the parameters have the names of the inputs, else in order."""
    names = [each.name for each in op.inputs]
    by_name = {each.name: each.name for each in slots if each.name in names}
    needed = [each.name for each in op.inputs if not each.optional]
    if all(name in by_name for name in needed):
        bound = by_name
    else:
        bound = {each.name: each.name for each in slots if each.kind not in POSITIONAL}
        bound = {name: name for name in bound if name in names}
    for each in slots:
        left = [name for name in names if name not in bound.values()]
        if each.kind not in POSITIONAL or each.name in bound or not left:
            continue
        if each.default is Parameter.empty or left[0] in needed or left[0] == each.name:
            bound[each.name] = left[0]
    return bound


def bind(fn: Callable[..., Any], op: Operator) -> Binding:
    if not callable(fn):
        raise TypeError(f"the first argument is the function to check, and not {fn!r:.60}")
    parameters = parameters_of(fn, op)
    kinds = {each.kind for each in parameters}
    plain = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    attributes, inputs = [each.name for each in op.attributes], [each.name for each in op.inputs]
    bound = {p.name: p.name for p in plain if p.name in attributes}
    bound |= {p.name: OUT for p in plain if p.name == OUT and p.default is p.empty}
    bound |= bind_inputs([p for p in plain if p.name not in bound], op)
    for each in plain:
        if each.name not in bound and each.default is each.empty:
            hint = suggestion(each.name, [*inputs, *attributes, OUT])
            raise TypeError(f'{op.name} has nothing for the parameter "{each.name}"{hint}')
    binding = Binding([(each, bound.get(each.name)) for each in plain])
    if Parameter.VAR_POSITIONAL in kinds:
        binding.more_inputs = [name for name in inputs if name not in bound.values()]
    if Parameter.VAR_KEYWORD in kinds:
        binding.more_attributes = [name for name in attributes if name not in bound.values()]
    for tensor in op.inputs:
        if not tensor.optional and not binding.takes(tensor.name):
            raise TypeError(
                f"the function has no parameter for {tensor.name}; {op.name} takes "
                + ", ".join(inputs)
            )
    return binding
