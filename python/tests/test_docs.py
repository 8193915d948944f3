"""The manual's Python, and the least cases of docs/peers.md."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import twinop
from twinop.peers.peer import load
from twinop.peers.regions import SHARED
from twinop.peers.torch_differences import DIFFERENCES

DOCS = Path(__file__).parents[2] / "docs"
PEERS = (DOCS / "peers.md").read_text()
HEADINGS = {
    "NumPy": "numpy",
    "ONNX Runtime": "onnxruntime",
    "PyTorch": "torch",
    "PyTorch on CUDA": "torch:cuda",
}


def rows():
    """Each peer with the name and the case of each of its differences."""
    for section in re.split("^## ", PEERS, flags=re.M):
        heading = section.partition("\n")[0]
        peers = [peer for word, peer in HEADINGS.items() if heading in (word, "All three")]
        for row in re.findall(r"^\| ([^|]+) \| `([^`]+)` \| .* \|$", section, flags=re.M):
            yield from ((peer, *row) for peer in peers)


def peer_of(name):
    """The library and its adapters, if this machine has them."""
    name, _, device = name.partition(":")
    library = pytest.importorskip(name)
    if device and not library.cuda.is_available():
        pytest.skip("no CUDA")
    return library, load(name, device or "cpu")


def test_the_examples_run():
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(), flags=re.S)
    assert len(blocks) == 2
    exec("".join(blocks), {})


@pytest.mark.parametrize("name", HEADINGS.values())
def test_the_page_has_every_difference(name):
    known = {each.name for each in peer_of(name)[1].differences}
    if name == "torch:cuda":
        known -= {each.name for each in DIFFERENCES} - {each.name for each in SHARED}
    assert {row[1].rstrip(" †") for row in rows() if row[0] == name} == known


@pytest.mark.parametrize(("name", "difference", "case"), list(rows()))
def test_each_difference_shows_and_is_known(name, difference, case):
    (library, peer), op = peer_of(name), case.split()[0]

    def failed(raw):
        try:
            return peer.check(op, case=case, raw=raw, shrink_time=0).failed
        except twinop.CheckFailure as failure:
            return failure.result.failed

    assert not failed(raw=False)
    # One with a dagger depends on the machine, and another release may have mended any.
    if "†" in difference or library.__version__.partition("+")[0] not in PEERS:
        return
    if difference == "crash":
        words = [sys.executable, "-m", "twinop.peers", name, "--raw", "--case", case]
        assert f"crash {op}" in subprocess.run(words, capture_output=True, text=True).stdout
    else:
        assert failed(raw=True)
