"""What the package raises."""

from collections.abc import Iterable
from difflib import get_close_matches


class Error(Exception):
    """The base of the others."""


class InvalidError(Error, ValueError):
    """The arguments are wrong on every device."""


class UnsupportedError(Error):
    """The arguments are right, but past a limit of this device."""


class DeviceError(Error):
    """There is no such device, or its driver failed."""


class NotInstalledError(Error):
    """The C library or the command was not found."""


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The end of a message about an unknown word."""
    known = list(known)
    if near := get_close_matches(word.lower(), known, 1):
        return f' (did you mean "{near[0]}"?)'
    return f"; {otherwise or 'there are: ' + ', '.join(known)}"
