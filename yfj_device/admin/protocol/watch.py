"""The live view of the buttons: a line for each that has changed since the last look."""

import json
from typing import Any

from yfj_device.admin.protocol.reply import counted

WATCH_SECONDS = 300  # it must end, because the box cannot tell when a terminal has gone

Row = dict[str, Any]
_COUNTS = {"presses": "press", "bounces": "bounce", "faults": "fault"}


class Watch:
    def __init__(self, readings: Any, as_json: bool) -> None:
        self._readings, self._as_json = readings, as_json
        self._room = max(map(len, readings), default=0)

    def news(self, readings: Any) -> list[Row]:
        """Takes the `buttons` command's data."""
        before, self._readings = self._readings, readings
        return [
            {"button": name, **row} for name, row in readings.items() if row != before.get(name)
        ]

    def line(self, row: Row) -> str:
        if self._as_json:
            return json.dumps(row)
        counts = ", ".join(counted(row[key], noun) for key, noun in _COUNTS.items())
        return f"{row['button']:<{self._room}}  {state_of(row):<6}  {counts}"


def state_of(row: Row) -> str:
    contact = "down" if row["closed"] else "up"
    return f"{contact}, FAULTY" if row["faulty"] else contact
