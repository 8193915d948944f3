"""twinop's operators on NumPy arrays, and its cases, judge and shrinker for any callable."""

from twinop.catalogue import Operator, operator, operators
from twinop.checking import check
from twinop.checking.result import Cause, CheckFailure, CheckWarning, Result
from twinop.checking.trial import Skip
from twinop.errors import DeviceError, Error, InvalidError, NotInstalledError, UnsupportedError
from twinop.jobs import Job
from twinop.running import infer, run
from twinop.tensors import Quantized, Spec

__all__ = [
    "Cause",
    "CheckFailure",
    "CheckWarning",
    "DeviceError",
    "Error",
    "InvalidError",
    "Job",
    "NotInstalledError",
    "Operator",
    "Quantized",
    "Result",
    "Skip",
    "Spec",
    "UnsupportedError",
    "check",
    "infer",
    "operator",
    "operators",
    "run",
]
