"""The scalar reference, which is in the command and not in the library."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from twinop import locate
from twinop.catalogue import text_of
from twinop.dataset import Array, shape_text
from twinop.errors import Error
from twinop.jobs import Job


def compute(job: Job, inputs: dict[str, Array]) -> dict[str, Array]:
    words = [f"{name}={text_of(value)}" for name, value in job.attributes.items()]
    with TemporaryDirectory(prefix="twinop-") as folder:

        def saved(key: str, array: Array) -> str:
            np.save(Path(folder, f"{key}.npy"), array)
            return f"{key}.npy"

        for name, spec in (job.inputs | job.outputs).items():
            words.append(f"{name}.dtype={spec.dtype}")
            if spec.axis is not None:
                words.append(f"{name}.axis={spec.axis}")
            if spec.scale is not None:
                for key, numbers in (
                    ("scale", np.float32(spec.scale)),
                    ("zero", np.int32(spec.zero)),
                ):
                    words.append(f"{name}.{key}=@{saved(f'{name}.{key}', np.ravel(numbers))}")
        for name, array in inputs.items():
            words += ["--in", f"{name}={saved(name, array)}"]
        for name, spec in job.outputs.items():
            words += [f"{name}.shape={shape_text(spec.shape)}", "--out", f"{name}={name}.npy"]
        ended = subprocess.run(
            [locate.command(), "eval", job.op.name, "--device", "reference", *words],
            cwd=folder,
            capture_output=True,
        )
        if ended.returncode:
            raise Error(f"the reference failed: {ended.stderr.decode(errors='replace').strip()}")
        return {name: np.load(Path(folder, f"{name}.npy")) for name in job.outputs}
