"""Turns an ONNX model into a dataset of its distinct layers, and lists what it cannot map."""

import argparse
import re
import sys
from functools import partial
from pathlib import Path

from twinop.dataset import printable, write_dataset
from twinop.from_onnx.graph import Graph, label
from twinop.from_onnx.layers import Layer, Layers
from twinop.from_onnx.tensors import LeftOut, read_model
from twinop.table import read_table, refusal

LENGTH = "[0-9]{1,18}"


def dimension(text: str) -> tuple[str, int]:
    if found := re.fullmatch(f"(.+)=({LENGTH})", text):
        return found[1], int(found[2])
    raise argparse.ArgumentTypeError(f'"{text}" is not like batch_size=1')


def shape(text: str) -> tuple[str, tuple[int, ...]]:
    if found := re.fullmatch(f"(.+)=(scalar|{LENGTH}(x{LENGTH})*)", text):
        return found[1], tuple(map(int, re.findall(LENGTH, found[2])))
    raise argparse.ArgumentTypeError(f'"{text}" is not like image=1x3x224x224')


def sweep_name(number: int, layer: Layer) -> str:
    others = f" and {len(layer.nodes) - 1} more" if len(layer.nodes) > 1 else ""
    return f"{number}: {layer.nodes[0]}{others}"


def summary(layers: Layers) -> list[str]:
    distinct = layers.distinct.values()
    counts = {
        f"in {len(distinct)} distinct layers": sum(len(each.nodes) for each in distinct),
        "quantizers that became the scales and zero points of those": layers.paired,
        "need no kernel: they are constants or shapes, or only change a shape": layers.free,
        "left out": sum(map(len, layers.left_out.values())),
    }
    lines = [f"{len(layers.graph.nodes)} nodes:"]
    lines += [f"{count:6}  {what}" for what, count in counts.items() if count or what == "left out"]
    for cause, nodes in sorted(layers.left_out.items(), key=lambda each: -len(each[1])):
        lines.append(f"{len(nodes):12}  {cause} (first: {nodes[0]})")
    if stops := layers.graph.stops:
        number, lacking = next(iter(stops.items()))
        first = layers.graph.nodes[number]
        lines.append(
            f"nodes where shapes stop being known: {len(stops)} "
            f"(first: {label(first)}, a {first.op_type})"
        )
        if lacking:
            options = " ".join(f"--dim {name}=N" for name in dict.fromkeys(lacking))
            lines.append(f"to go on past the first, give {options}")
    if guessed := sum(each.guessed for each in distinct):
        lines.append(
            f"layers with a stand-in for a zero point that is computed at run time: {guessed}"
        )
    return lines


def import_model(options: argparse.Namespace) -> None:
    model, dataset = options.model, options.dataset
    if dataset.suffix != ".yaml":
        raise ValueError(f"{dataset} must end in .yaml")
    for path in dataset, dataset.with_suffix(""):
        if path.exists():
            raise ValueError(f"{path} exists; name a new dataset")
    table, proto = read_table(options.twinop), read_model(model)
    try:
        graph = Graph(proto, model.parent, dict(options.dim), dict(options.shape))
        layers = Layers(graph, table, partial(refusal, options.twinop))
    except (LeftOut, ValueError) as error:
        raise ValueError(f"{model}: {error}") from error
    lines = summary(layers)
    print(*map(printable, lines), sep="\n")
    if not layers.distinct:
        raise ValueError(f"{model} has no layer for a dataset")
    cases = {
        sweep_name(number, layer): layer.case
        for number, layer in enumerate(layers.distinct.values(), 1)
    }
    dataset.parent.mkdir(parents=True, exist_ok=True)
    write_dataset(dataset, cases, [f"The layers of {model.name}.", *lines])


def main() -> int:
    parser = argparse.ArgumentParser("python3 -m twinop.from_onnx.model", description=__doc__)
    parser.add_argument("model", type=Path, help="an .onnx file")
    parser.add_argument("dataset", type=Path, help="a new .yaml file")
    parser.add_argument(
        "--dim",
        type=dimension,
        action="append",
        default=[],
        metavar="NAME=N",
        help="the length of a dynamic dimension (may be repeated)",
    )
    parser.add_argument(
        "--shape",
        type=shape,
        action="append",
        default=[],
        metavar="INPUT=1x3x224x224",
        help="the whole shape of an input (may be repeated)",
    )
    parser.add_argument("--twinop", default="twinop", metavar="COMMAND", help="default: twinop")
    try:
        import_model(parser.parse_args())
    except (OSError, ValueError) as error:
        print(f"model: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
