"""Where the command and the library are."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from twinop.errors import NotInstalledError

SONAME = "libtwinop.so.0"


def configured(variable: str) -> list[Path]:
    """A folder that twinop.pc names, if pkg-config finds that."""
    if not shutil.which("pkg-config"):
        return []
    asked = subprocess.run(["pkg-config", "--variable", variable, "twinop"], capture_output=True)
    return [Path(os.fsdecode(line)) for line in asked.stdout.splitlines() if line]


def commands() -> Iterator[str | Path]:
    yield "twinop"
    yield from (prefix / "bin/twinop" for prefix in configured("exec_prefix"))
    yield Path(__file__).parent / "../../build/twinop"


@cache
def command() -> Path:
    named = os.environ.get("TWINOP")
    for candidate in [named] if named else commands():
        if found := shutil.which(candidate):
            return Path(found).resolve()
    if named:
        raise NotInstalledError(f"$TWINOP is {named}, which is no command; give twinop's path")
    raise NotInstalledError(
        "the command twinop was not found. This package needs the C library: run `make install` "
        "and put PREFIX/bin on the PATH, or set $TWINOP to the command, as in TWINOP=build/twinop"
    )


def library_folders() -> Iterator[Path]:
    """The command's own come first, or a build tree would run with an older release's library."""
    beside = command().parent
    yield from (beside / ".libs", beside.parent / "lib", beside.parent / "lib64")
    yield from sorted(beside.parent.glob(f"lib/{os.uname().machine}-linux-*"))
    yield from configured("libdir")


def library() -> str:
    """A path, or else a name for the loader to look for."""
    found = (folder / SONAME for folder in library_folders() if (folder / SONAME).exists())
    return os.environ.get("TWINOP_LIBRARY") or str(next(found, SONAME))
