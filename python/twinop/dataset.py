"""Writing datasets."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class Case:
    """An array stands for a file of values."""

    op: str
    settings: dict[str, str | Array] = field(default_factory=dict)

    def identity(self) -> tuple[object, ...]:
        """Equal for two cases that are the same."""
        return self.op, *(
            (key, value if isinstance(value, str) else value.tobytes())
            for key, value in sorted(self.settings.items())
        )


def shape_text(shape: tuple[int, ...]) -> str:
    return "x".join(map(str, shape)) or "scalar"


def list_text(values: Any) -> str:
    return ",".join(map(str, np.asarray(values).ravel().tolist()))


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in text)


def write_dataset(path: Path, cases: dict[str, Case], comments: Sequence[str] = ()) -> None:
    """One sweep for each case. The arrays go into a folder named like the file."""
    sweeps = []
    for number, (name, case) in enumerate(cases.items()):
        sweep = {"name": printable(name), "op": case.op}
        for key, value in case.settings.items():
            if not isinstance(value, str):
                file = Path(path.stem, f"{number}.{key}.npy")
                (path.parent / file).parent.mkdir(exist_ok=True)
                np.save(path.parent / file, value)
                value = f"@{quote(bytes(file))}"
            sweep[key] = value
        sweeps.append(f"  - {json.dumps(sweep, ensure_ascii=False)}\n")
    head = "".join(f"# {printable(line)}\n" for line in comments)
    path.write_text(head + "format: 1\nsweeps:\n" + "".join(sweeps), encoding="utf-8")
