"""An operator on described tensors."""

from dataclasses import dataclass, replace

from twinop import abi
from twinop.catalogue import Operator, Value, write_attributes
from twinop.errors import InvalidError
from twinop.tensors import Spec, desc_of, spec_of


@dataclass(frozen=True)
class Job:
    """The tensors are by name, in the operator's order. An omitted one is absent."""

    op: Operator
    attributes: dict[str, Value]
    inputs: dict[str, Spec]
    outputs: dict[str, Spec]

    def descs(self) -> tuple[list[abi.Desc | None], list[abi.Desc | None]]:
        """Dense ones, with None for the omitted."""
        inputs, outputs = (
            [desc_of(specs[t.name], t.name) if t.name in specs else None for t in tensors]
            for tensors, specs in ((self.op.inputs, self.inputs), (self.op.outputs, self.outputs))
        )
        return inputs, outputs

    def validated(self) -> "Job":
        """With its outputs complete."""
        made, (inputs, outputs) = write_attributes(self.op, self.attributes), self.descs()
        ins, outs = abi.pointers(inputs), abi.pointers(outputs)
        abi.call("tw_validate", made, ins, len(ins), outs, len(outs))
        specs = (
            {t.name: spec_of(desc) for t, desc in zip(tensors, descs, strict=True) if desc}
            for tensors, descs in ((self.op.inputs, inputs), (self.op.outputs, outputs))
        )
        return Job(self.op, self.attributes, *specs)

    def takes(self, output: str, dtype: str) -> bool:
        """Whether an output could have this type instead."""
        try:
            replace(self, outputs=self.outputs | {output: Spec(dtype)}).validated()
        except InvalidError:
            return False
        return True

    def derived(self, name: str) -> abi.Desc:
        """An input that is not data, as it goes with the data. What does not follow is unset."""
        inputs, _ = self.descs()
        wanted = inputs[[each.name for each in self.op.inputs].index(name)] = desc_of(Spec(), name)
        made = write_attributes(self.op, self.attributes)
        abi.library().tw_derive_inputs(made, abi.pointers(inputs), len(inputs))
        return wanted
