"""Reads the text files that people write, however their editor saved them."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from yfj_device.errors import BadInput

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS = "save the file as UTF-8"


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}; check the path and its permissions") from None
    if len(data) > limit:
        raise BadInput(f"{path}: larger than {limit // 1024} KiB; check that it is the right file")
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, source: str) -> str:
    """Text with plain newlines, from UTF-8, UTF-16 or the Western Windows code page."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise BadInput(f"{source}: not valid {encoding.upper()} text; {_SAVE_AS}") from None
        text = _from_code_page(data, source)
    return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def _from_code_page(data: bytes, source: str) -> str:
    text = data.decode("cp1252", "replace")
    for number, line in enumerate(text.splitlines(), 1):
        # Greek or Cyrillic read as Western comes out as words made of accents alone.
        if not line.lstrip().startswith("#") and re.search(
            r"\ufffd|[À-ÿ]{3}|\b[À-ÿ]{2}\b|[a-z][³¹¿£]", line
        ):
            raise BadInput(f"{source}, line {number}: cannot tell its code page; {_SAVE_AS}")
    return text


def parse_toml(text: str, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError) as error:
        found = re.match(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error))
        if not found:
            raise BadInput(f"{source}: not TOML; write each line as key = value") from None
        lines = text.rstrip("\n").split("\n")
        number = min(int(found[2] or len(lines)), len(lines))
        cause = found[1][0].lower() + found[1][1:]
        mend = _toml_mend(lines[number - 1], cause)
        raise BadInput(f"{source}, line {number}: not TOML ({cause}); {mend}") from None


def _toml_mend(line: str, cause: str) -> str:
    if re.search("[“”‘’„]", line):
        return 'use straight quotes (")'
    if "\xa0" in line:
        return "replace the no-break space with a plain one"
    if "overwrite" in cause or "twice" in cause:
        return "give it only once"
    if re.search(r"=\s*\d+,\d", line):
        return "write decimals with a point"
    if line.lstrip().startswith("["):
        return "write a heading as [name]"
    return 'write key = value, with text in "quotes"'


def locate(text: str, source: str, key: str) -> str:
    """Names the file and, where it can be found, the line that gives a dotted key."""
    table = ""
    for number, line in enumerate(text.split("\n"), 1):
        if heading := re.match(r"\s*\[([^\]]*)\]", line):
            table = name = heading[1]
        else:
            name = f"{table}.{line.partition('=')[0]}"
        if re.sub(r"[\s\"']", "", name).lstrip(".") == key.replace(" ", ""):
            return f"{source}, line {number}"
    return source
