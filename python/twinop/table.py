"""The operator table, as the command gives it."""

import json
import subprocess
from dataclasses import dataclass


@dataclass(frozen=True)
class Operator:
    name: str
    inputs: list[str]
    outputs: list[str]
    optional: set[str]
    dtypes: list[str]
    attributes: set[str]


def read_table(command: str) -> list[Operator]:
    listed = subprocess.run([command, "ops", "--json"], check=True, stdout=subprocess.PIPE).stdout
    return [
        Operator(
            name=op["name"],
            inputs=[tensor["name"] for tensor in op["inputs"]],
            outputs=[tensor["name"] for tensor in op["outputs"]],
            optional={each["name"] for each in op["inputs"] + op["outputs"] if each["optional"]},
            dtypes=op["dtypes"],
            attributes={attribute["name"] for attribute in op["attributes"]},
        )
        for op in json.loads(listed)
    ]
