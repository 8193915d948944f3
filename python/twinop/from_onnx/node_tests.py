"""Turns ONNX's node tests into datasets, to check both twins against an outside oracle."""

import argparse
import json
import math
import sys
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import onnx

from twinop.dataset import Case, write_dataset
from twinop.from_onnx.node import case_of, find_operator, read_node
from twinop.from_onnx.quirks import Quirks, allow_for, quirks_of_package
from twinop.from_onnx.tensors import LeftOut, opset_of, read_initializer, read_model, read_tensor
from twinop.table import Operator, read_table


@dataclass
class NodeTest:
    name: str
    model: onnx.ModelProto
    values: list[object]  # of the graph's given inputs, and then of its outputs
    rtol: float
    atol: float
    quirks: Quirks = Quirks()


def given_inputs(graph: onnx.GraphProto, stored: int) -> list[onnx.ValueInfoProto]:
    """An input may have an initializer, which serves unless a value is stored for every input."""
    if stored >= len(graph.input):
        return list(graph.input)
    constants = {each.name for each in graph.initializer}
    return [each for each in graph.input if each.name not in constants]


def read_tolerance(path: Path) -> tuple[float, float]:
    try:
        fields = json.loads(path.read_bytes()) if path.exists() else {}
        rtol, atol = float(fields.get("rtol", 1e-3)), float(fields.get("atol", 1e-7))  # ONNX's own
    except (AttributeError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is not a JSON object with numbers for rtol and atol") from error
    if not (0 <= rtol < math.inf and 0 <= atol < math.inf):
        raise ValueError(
            f"{path} has rtol {rtol} and atol {atol}; each must be finite, and 0 or more"
        )
    return rtol, atol


def stored_tests(folder: Path) -> Iterator[NodeTest]:
    models = sorted(folder.glob("*/model.onnx"))
    if not models:
        raise ValueError(f"{folder} has no test: no folder in it holds a model.onnx")
    for path in models:
        model, test = read_model(path), path.parent
        tolerance = read_tolerance(test / "data.json")
        data_sets = sorted(test.glob("test_data_set_*/"))
        if not data_sets:
            raise ValueError(f"{test} has no folder test_data_set_0")
        for data in data_sets:
            inputs = given_inputs(model.graph, len(list(data.glob("input_*.pb"))))
            files = [f"input_{i}.pb" for i in range(len(inputs))]
            files += [f"output_{i}.pb" for i in range(len(model.graph.output))]
            name = test.name if len(data_sets) == 1 else f"{test.name}/{data.name}"
            yield NodeTest(name, model, [data / file for file in files], *tolerance)


def generated_tests() -> Iterator[NodeTest]:
    from onnx.backend.test.case.node import collect_testcases

    try:
        with warnings.catch_warnings(action="ignore"):  # many overflow on purpose
            cases = collect_testcases(None)
        quirks = quirks_of_package()
    except (AttributeError, ImportError) as error:  # as Debian 12's does, beside its NumPy
        raise ValueError(
            f"onnx {onnx.__version__} cannot generate its tests ({str(error).splitlines()[0]}); "
            "install a newer one, or name stored tests with --tests"
        ) from error
    for case in cases:
        inputs, outputs = case.data_sets[0]
        yield NodeTest(case.name, case.model, [*inputs, *outputs], case.rtol, case.atol, quirks)


def convert(test: NodeTest, table: list[Operator]) -> Case:
    graph = test.model.graph
    if not graph.node:
        raise LeftOut("it has no node")
    if len(graph.node) > 1:
        raise LeftOut("it is a graph of several nodes")
    op = find_operator(graph.node[0], table)
    inputs = given_inputs(graph, len(test.values) - len(graph.output))
    declared = zip([*inputs, *graph.output], test.values, strict=True)
    tensors = {each.name: read_tensor(each, value) for each, value in declared}
    try:
        tensors = {each.name: read_initializer(each) for each in graph.initializer} | tensors
        node = read_node(graph.node[0], opset_of(test.model), tensors)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the model of {test.name} is faulty: {error}") from error
    allow_for(test.quirks, node)
    return case_of(node, op, (test.rtol, test.atol))


def import_tests(tests: Iterator[NodeTest], table: list[Operator], folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty; name a new folder")
    cases: dict[str, dict[str, Case]] = defaultdict(dict)
    left_out: dict[str, str] = {}
    for test in tests:
        try:
            case = convert(test, table)
            cases[case.op][test.name] = case
        except LeftOut as cause:
            left_out[test.name] = str(cause)

    folder.mkdir(parents=True, exist_ok=True)
    for op, its_cases in cases.items():
        write_dataset(folder / f"{op}.yaml", its_cases)
    listing = folder / "left_out.tsv"
    listing.write_text("".join(f"{a}\t{b}\n" for a, b in sorted(left_out.items())), "utf-8")
    print(f"{sum(map(len, cases.values()))} tests of {len(cases)} operators are in {folder}")
    print(f"{len(left_out)} are left out, and listed in {listing}:")
    kinds = Counter(
        "twinop lacks the operator" if "has no operator" in cause else cause
        for cause in left_out.values()
    )
    for kind, count in kinds.most_common():
        print(f"{count:6}  {kind}")


def main() -> int:
    parser = argparse.ArgumentParser("python3 -m twinop.from_onnx.node_tests", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new one, for the datasets")
    parser.add_argument(
        "--tests",
        type=Path,
        metavar="FOLDER",
        help="of stored tests (default: those that the onnx package generates)",
    )
    parser.add_argument("--twinop", default="twinop", metavar="COMMAND", help="default: twinop")
    options = parser.parse_args()
    try:
        tests = stored_tests(options.tests) if options.tests else generated_tests()
        import_tests(tests, read_table(options.twinop), options.folder)
    except (OSError, ValueError) as error:
        print(f"node_tests: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
