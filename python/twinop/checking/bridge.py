"""Python's end of backends/bridge/bridge.c, which describes the messages."""

import ctypes
import json
import os
import selectors
import socket
import struct
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import numpy as np

from twinop import abi, locate
from twinop.catalogue import operators, read_attributes
from twinop.dataset import Array
from twinop.errors import Error, InvalidError, NotInstalledError
from twinop.jobs import Job
from twinop.tensors import spec_of

__tracebackhide__ = True

PROTOCOL = 1
OPEN, PREPARE, RUN = range(3)
ALIGNMENT = 256

# The function runs in this process, where the command could not stop it, and it may be compiling
# or in a debugger.
TIMEOUT = "86400"


@dataclass(frozen=True)
class Place:
    """Where a tensor lies in its allocation, in elements."""

    offset: int
    strides: tuple[int, ...]


class Refusal(Exception):
    """A job that was not done: a skip or an error, by its status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Backend(Protocol):
    def describe(self, device: abi.DeviceInfo) -> None: ...
    def prepare(self, job: Job, places: dict[str, Place]) -> None: ...
    def run(self, job: Job, places: dict[str, Place], memory: dict[str, Array]) -> None: ...


class Gone(Exception):
    """The command has ended a worker, as it does after a failure."""


def aligned(size: int) -> Array:
    room = np.empty(size + ALIGNMENT, np.uint8)
    return room[-room.ctypes.data % ALIGNMENT :][:size]


class Worker:
    def __init__(self, connection: socket.socket, backend: Backend) -> None:
        self.connection, self.backend = connection, backend

    def fill(self, buffer: Any) -> Any:
        rest = memoryview(buffer)
        try:
            while rest:
                if not (count := self.connection.recv_into(rest)):
                    raise Gone
                rest = rest[count:]
        except ConnectionError:
            raise Gone from None
        return buffer

    def read(self, size: int) -> bytearray:
        data: bytearray = self.fill(bytearray(size))
        return data

    def read_struct(self, kind: Any) -> Any:
        return kind.from_buffer(self.read(ctypes.sizeof(kind)))

    def answer(self, status: int, reason: str, parts: Sequence[Any] = ()) -> None:
        message = reason.replace("\0", "?").encode(errors="backslashreplace")
        whole = message[: abi.Error.message.size - 1].decode(errors="ignore").encode()
        try:
            for part in (bytes(abi.Error(status, whole)), *parts):
                self.connection.sendall(part, socket.MSG_NOSIGNAL)
        except ConnectionError:
            raise Gone from None

    def open(self) -> list[Any]:
        size = self.read(ctypes.sizeof(ctypes.c_size_t))
        device = size + self.read(ctypes.c_size_t.from_buffer_copy(size).value - len(size))
        self.backend.describe(abi.DeviceInfo.from_buffer(device))
        return [device]

    def read_desc(self) -> Any:
        desc = self.read_struct(abi.Desc)
        if desc.quant.per_axis:
            desc.quant.scales = self.read_struct(ctypes.c_float * desc.quant.count)
            desc.quant.zeros = self.read_struct(ctypes.c_int32 * desc.quant.count)
        return desc

    def prepare(self, given: int) -> list[Any]:
        made = self.read_struct(abi.Op)
        if made.code > len(operators()):
            raise NotInstalledError(f"{locate.library()} is older than {locate.command()}")
        op = list(operators().values())[made.code - 1]
        names = [each.name for i, each in enumerate(op.inputs + op.outputs) if given >> i & 1]
        descs = {name: self.read_desc() for name in names}
        inputs, outputs = (
            {each.name: spec_of(descs[each.name]) for each in tensors if each.name in descs}
            for tensors in (op.inputs, op.outputs)
        )
        self.job = Job(op, read_attributes(op, made), inputs, outputs)
        self.places = {
            name: Place(d.offset, tuple(d.strides[: d.rank])) for name, d in descs.items()
        }
        self.backend.prepare(self.job, self.places)
        return []

    def run(self) -> list[Any]:
        memory = {
            name: self.fill(aligned(*struct.unpack("Q", self.read(8)))) for name in self.places
        }
        self.backend.run(self.job, self.places, memory)
        return list(memory.values())

    def serve_request(self) -> None:
        protocol, kind, given = struct.unpack("3I", self.read(12))
        if protocol != PROTOCOL:
            raise NotInstalledError(
                f"this package and {locate.command()} are of different releases; install both "
                "from one source tree"
            )
        try:
            rest = (
                self.open()
                if kind == OPEN
                else self.prepare(given)
                if kind == PREPARE
                else self.run()
            )
        except Refusal as refusal:
            self.answer(refusal.status, str(refusal))
        else:
            self.answer(abi.OK, "", rest)


def serve(listener: socket.socket, stderr: int, backend: Backend) -> str:
    """Until the command has closed its stderr, which it gives."""
    said = b""
    with selectors.DefaultSelector() as selector, ExitStack() as connections:
        selector.register(listener, selectors.EVENT_READ)
        selector.register(stderr, selectors.EVENT_READ)
        while True:
            for key, _ in selector.select():
                if key.fd == stderr:
                    if not (more := os.read(stderr, 1 << 16)):
                        return said.decode(errors="replace")
                    said += more
                elif key.fileobj is listener:
                    connection = connections.enter_context(listener.accept()[0])
                    connection.setblocking(True)
                    selector.register(connection, selectors.EVENT_READ, Worker(connection, backend))
                else:
                    try:
                        key.data.serve_request()
                    except Gone:
                        selector.unregister(key.fileobj)
                        key.data.connection.close()


def ran(summary: dict[str, Any]) -> bool:
    return bool(summary["total"] > summary.get("skip", 0))


def validate(backend: Backend, arguments: Sequence[str]) -> list[dict[str, Any]]:
    """The records of `twinop validate`, with the backend doing its jobs on this thread."""
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="twinop-"))
        handle = os.open(folder, os.O_PATH)
        stack.callback(os.close, handle)
        listener = stack.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(f"/proc/self/fd/{handle}/socket")
        listener.listen()
        report = Path(folder, "run.jsonl")
        ours = ["--backend", "bridge", "--jobs", "1", "--timeout", TIMEOUT]
        # In a session of its own, a Ctrl-C that a debugger takes does not end it.
        command = subprocess.Popen(
            [locate.command(), "validate", *ours, "--report", report, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | {"TWINOP_BRIDGE": folder, "TWINOP_DEVICE": ""},
            start_new_session=True,
        )
        stack.enter_context(command)
        assert command.stderr
        try:
            said = serve(listener, command.stderr.fileno(), backend).strip()
        except BaseException:
            command.terminate()
            raise
        status = command.wait()
        lines = report.read_bytes().splitlines() if status >= 0 and report.exists() else []
    records = [json.loads(line) for line in lines]
    # Status 2 beside a summary is for a run of skips, or for a file that could not be written.
    if not records or records[-1]["type"] != "summary" or (status == 2 and ran(records[-1])):
        kind = InvalidError if status == 2 else Error
        raise kind(said.removeprefix("twinop: ") or f"twinop validate ended with status {status}")
    return records
