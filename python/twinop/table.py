"""The operator table, as the command gives it."""

import json
import subprocess
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Operator:
    name: str
    inputs: list[str]
    outputs: list[str]
    optional: set[str]
    attributes: set[str]
    limit: str  # the strict judge's, on the first output


def limit_text(tolerances: list[dict[str, Any]]) -> str:
    for row in tolerances:
        if row["judge"] == "strict":
            return f"{row['ulp']:g}{' + gathered' if row['gathered'] else ''}"
    return "0"


def read_table(command: str) -> list[Operator]:
    try:
        listed = subprocess.run([command, "ops", "--json"], stdout=subprocess.PIPE)
    except FileNotFoundError as error:
        raise ValueError(f"there is no command {command}; give its path with --twinop") from error
    if listed.returncode:
        raise ValueError(f"{command} ops --json ended with status {listed.returncode}")
    return [
        Operator(
            name=op["name"],
            inputs=[tensor["name"] for tensor in op["inputs"]],
            outputs=[tensor["name"] for tensor in op["outputs"]],
            optional={each["name"] for each in op["inputs"] + op["outputs"] if each["optional"]},
            attributes={attribute["name"] for attribute in op["attributes"]},
            limit=limit_text(op["tolerances"]),
        )
        for op in json.loads(listed.stdout)
    ]
