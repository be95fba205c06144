"""What a check reports."""

from typing import Literal, NamedTuple

REINSTALL = "run `sudo firmware/install.sh` and reboot"


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAULT"]
    part: str
    what: str
    mend: str = ""


def ok(part: str, what: str) -> Finding:
    return Finding("ok", part, what)


def note(part: str, what: str, mend: str = "") -> Finding:
    """Something that could not be checked, or is worth knowing. It does not fail the box."""
    return Finding("note", part, what, mend)


def fault(part: str, what: str, mend: str) -> Finding:
    return Finding("FAULT", part, what, mend)
