"""`check`: the command's cases, judge and shrinker, for a Python function."""

import inspect
import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from twinop import reference
from twinop.catalogue import operator
from twinop.checking import bridge
from twinop.checking.arrays import lender
from twinop.checking.binding import TAKE_IT, Binding, bind
from twinop.checking.result import Cause, CheckFailure, CheckWarning, Result
from twinop.checking.scope import ALL, Scope, read_dtypes
from twinop.checking.trial import Trial
from twinop.dataset import Array
from twinop.errors import InvalidError
from twinop.jobs import Job

__tracebackhide__ = True

Word = str | os.PathLike[str]
Words = Word | Sequence[Word] | None
Record = dict[str, Any]

FEW_CASES = 10

# The runner's reasons and symptoms, where it has words for a C plug-in.
REWORDED = {
    "an error while running": "an exception or a wrong return",
    "the backend does not take windows (TW_TAKES_WINDOWS)": "a window",
    "the backend does not take runs in place (TW_TAKES_IN_PLACE)": "in place",
    "only twinop's own library has variants": "a variant of twinop's own kernel",
    "only twinop's own library is asked to refuse": "a refusal",
    "it needs the strict judge": 'it needs the strict judge (ask with judge="strict")',
}


def reworded(text: str) -> str:
    return REWORDED.get(text, text)


def listed(words: Words) -> list[str]:
    if isinstance(words, str | os.PathLike):
        words = [words]
    return [os.fspath(each) for each in words or []]


def flags(**options: Words) -> list[str]:
    """With `=`, no value can pass for a flag."""
    return [f"--{key.replace('_', '-')}={each}" for key in options for each in listed(options[key])]


def name_of(value: Any, otherwise: str) -> str:
    name = getattr(value, "__name__", "")
    return name if isinstance(name, str) and name.isidentifier() else otherwise


def call_text(trial: Trial, options: dict[str, Any]) -> str:
    """The start of a call of `check`, with the options that are not at their defaults."""
    words = [trial.name, f"op={trial.op.name!r}"]
    for key, value in options.items():
        if value != inspect.signature(check).parameters[key].default:
            words.append(f"{key}={name_of(value, key) if callable(value) else repr(value)}")
    return f"twinop.check({', '.join(words)}"


def explain(record: Record, trial: Trial, judging: list[str], call: str) -> Cause:
    """The case is run once more, to see its tensors."""
    shown = record["shrunk" if "shrunk" in record else "example"]
    symptom = reworded(record["symptom"])
    # Where the first wrong element is also the worst, it is told once.
    details = re.sub(
        r"first: (.*)\nworst: \1$", r"\1", shown.get("details", "").strip(), flags=re.M
    )
    cause = Cause(
        count=record["count"],
        symptom=symptom + (", in only some runs" if record["status"] == "flaky" else ""),
        only=record.get("only", []),
        case=shown["case"],
        least=shown.get("least", False),
        reason=f"{shown['reason']}\n{details}".strip(),
        rerun=f"{call}, case={shown['case']!r})",
    )
    watcher = replace(trial, watching=True, witnesses=[])
    again = bridge.validate(watcher, judging + flags(case=cause.case, shrink_time="0"))[1]
    if watcher.witnesses:
        witness = watcher.witnesses[0]
        # Unless every run failed, there is no telling whether this one did.
        got = witness.got if again["status"] == "fail" else {}
        cause.keep(witness.job, witness.inputs, reference.compute(witness.job, witness.inputs), got)
        cause.reason = witness.error or cause.reason
    return cause


def cases_in(records: list[Record]) -> list[Record]:
    """Those that were named come last."""
    return [each for each in records if each["type"] == "case"]


def doubts(result: Result, binding: Binding, chosen: bool) -> Iterator[str]:
    """Why a pass may show less than it seems to. `chosen`: the caller picked the cases."""
    wanted = [reason for reason in result.left_out if reason.endswith(TAKE_IT)]
    if wanted and (unbound := ", ".join(binding.unbound())):
        yield f"{unbound} kept its default, and cases were left out as {wanted[0]}"
    if not chosen and result.passed < FEW_CASES:
        yield f"{result.headline()}; print the result to see how to ask for more"


def conclude(records: list[Record], trial: Trial) -> Result:
    cases = cases_in(records)
    ends = [each for each in records if each["type"] == "summary"]
    counts = Counter(each["status"] for each in cases)
    passed = counts["pass"] + counts["xpass"]
    reasons = (each["reason"] for each in cases if each["status"] == "skip")
    return Result(
        name=trial.name,
        op=trial.op.name,
        judge=records[0]["judge"],
        passed=passed,
        failed=len(cases) - passed - counts["skip"] - counts["xfail"],
        known=counts["xfail"],
        weak=sum(each["weak"] for each in ends),
        left_out=Counter(map(reworded, reasons)),
        causes=[],
        faults=[each[key] for each in ends for key in ("stopped", "unloading") if each.get(key)],
        records=records,
    )


def check(
    fn: Callable[..., Any],
    op: str,
    *,
    dtype: Any = None,
    outputs: str | list[str] | tuple[str, ...] | None = None,
    arrays: str | Callable[[Array], Any] = "numpy",
    layouts: bool = False,
    broadcast: bool = False,
    empty: bool = False,
    scalar: bool = False,
    out_of_range: bool = False,
    where: Callable[[Job], object] | None = None,
    suite: Literal["smoke", "precommit", "nightly"] | None = None,
    dataset: Words = None,
    case: Words = None,
    seed: int = 0,
    judge: Literal["standard", "strict"] = "standard",
    subnormals: bool = True,
    repeat: int = 1,
    shrink_time: float = 10,
    baseline: Words = None,
    report: Words = None,
) -> Result:
    """Judges `fn` as an implementation of `op`. Raises CheckFailure if a case fails or none runs.

    `fn` runs on this thread. It gets the inputs, and the attributes that it has parameters for, and
    returns the outputs; or it takes `out`, and fills that. It is given only the cases that it can
    be told of, and may raise Skip for others.

    dtype: a type, a list or "all", for the data; or a dict of those by tensor. Default: f32.
    outputs: the names of what `fn` returns, if not the usual ones.
    arrays: "numpy", "torch", "torch:cuda", "cupy", or a function that converts a NumPy array.
    layouts, broadcast, empty, scalar, out_of_range: ask for such cases too.
    where: keeps the cases for whose Job it is true.
    subnormals: False if `fn` may flush them to zero.

    The others are those of `twinop validate`.
    """
    info = operator(op)
    names = info.usual_outputs if outputs is None else info.check_outputs(outputs)
    lines, paths = listed(case), listed(dataset)
    if (case, dataset) != (None, None) and not lines + paths:
        raise InvalidError("the list of cases or datasets is empty")
    own = lines or any(not path.startswith("twinop:") for path in paths)
    every = {each.name: ALL for each in info.inputs + info.outputs}
    dtypes = read_dtypes(info, every if own and dtype is None else dtype)
    kinds = dict(layouts=layouts, broadcast=broadcast, empty=empty, scalar=scalar)
    kinds |= dict(out_of_range=out_of_range)
    scope = Scope(bind(fn, info), dtypes, names, where=where, **kinds)
    trial = Trial(fn, name_of(fn, "fn"), info, scope, lender(arrays), subnormals)
    for line in lines:
        if line.split()[:1] != [op]:
            raise InvalidError(f"the case {line!r} does not start with the operator, {op}")

    judging = flags(judge=judge, repeat=str(repeat))
    arguments = judging + flags(op=op, case=lines, seed=str(seed), baseline=baseline)
    arguments += flags(shrink_time=str(shrink_time))
    arguments += [f"./{path}" if path.startswith("-") else path for path in paths]
    records = bridge.validate(trial, arguments + flags(suite=suite, report=report))
    # Each type is a build of twinop's own kernels, so precommit lacks some that a caller may list.
    if dtype is not None and not (suite or lines or paths) and (lack := scope.untried(trial.tried)):
        beside = [Path(each).with_suffix(f".nightly{Path(each).suffix}") for each in listed(report)]
        arguments += flags(suite="nightly", report=beside)
        more = bridge.validate(replace(trial, scope=scope.narrowed(lack)), arguments)
        records += [each for each in more if each.get("status") != "skip"]
    result = conclude(records, trial)

    if not result.passed and not result.failed and not result.known:
        result.faults.append("no case ran, so nothing was shown")
    elif lines and any(each["status"] == "skip" for each in cases_in(records)[-len(lines) :]):
        result.faults.append("a case that was named did not run")
    elif not lines and (untried := scope.untried(trial.tried)):
        result.faults += [f"no case ran with {name} as {each}" for name, each in untried]
    kept = dict(outputs=outputs, arrays=arrays, judge=judge, subnormals=subnormals, repeat=repeat)
    asked = dtypes if isinstance(dtype, Mapping) else None
    call = call_text(trial, kinds | kept | dict(dtype=asked))
    result.causes = [explain(r, trial, judging, call) for r in records if r["type"] == "cause"]
    if result.failed or result.faults:
        raise CheckFailure(result)
    for doubt in doubts(result, scope.binding, bool(lines or paths or where or suite == "smoke")):
        warnings.warn(doubt, CheckWarning, stacklevel=2)
    return result
