"""Shows that a peer was asked for what twinop computes. Its rounding is its own affair."""

import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from case import Case
from timing import Job

NOT_FOR_EVAL = ("shape", "layout", "fill", "seed", "gen", "bias", "c")
# Of the greatest result. Another operator or attribute is off by far more.
LOOSELY = 0.03


def reals(array: Any, case: Case) -> Any:
    if case.dtype == "bf16" and array.dtype == np.uint16:
        array = (array.astype(np.uint32) << 16).view(np.float32)
    return array.astype(np.float32)


def check(twinop: list[str], case: Case, job: Job, to_array: Callable[[Any], Any]) -> None:
    theirs = job.work()
    theirs = to_array(theirs[0] if isinstance(theirs, tuple) else theirs)
    keys = [f"{k}={v}" for k, v in case.settings.items() if k.split(".")[-1] not in NOT_FOR_EVAL]
    with tempfile.TemporaryDirectory() as folder:
        command = [twinop[0], "eval", case.op, *keys, *twinop[1:], "--out", f"{folder}/out.npy"]
        for name, tensor in job.inputs.items():
            array = to_array(tensor)
            np.save(
                f"{folder}/{name}.npy", array.astype(np.int16) if case.dtype == "s16" else array
            )
            command += ["--in", f"{name}={folder}/{name}.npy"]
            command += [f"{name}.dtype=bf16"] if array.dtype == np.uint16 else []
        subprocess.run(command, check=True, capture_output=True)
        ours = np.load(Path(folder, "out.npy"))
    if case.op == "integral_image":
        theirs = theirs[1:, 1:]
    if theirs.dtype == bool:
        ours = ours != 0
    ours, theirs = reals(ours, case), reals(theirs, case).reshape(ours.shape)
    worst = np.abs(ours - theirs).max()
    if not worst <= LOOSELY * np.abs(ours).max():
        raise ValueError(f"its result differs from twinop's by {worst:g}")
