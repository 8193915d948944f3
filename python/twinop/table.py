"""The operator table, and what the operators refuse, as the command gives them."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from twinop.dataset import Case, write_dataset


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


def refusal(command: str, case: Case) -> str | None:
    """Why the command does not take a case, if it does not. Nothing is run."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "case.yaml")
        write_dataset(path, {"case": case})
        listed = subprocess.run([command, "validate", path, "--list"], capture_output=True)
    if not listed.returncode:
        return None
    found = re.search(r"case\.yaml:\d+: (.*)", listed.stderr.decode(errors="replace"))
    if not found:
        raise ValueError(f"{command} validate --list ended with status {listed.returncode}")
    return found[1]
