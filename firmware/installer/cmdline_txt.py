"""The box's edits to cmdline.txt, the kernel's one line of arguments."""

import re
from collections.abc import Iterator

# Without recurse=0 the overlay would swallow writes to every other ext4 partition too.
OVERLAY = "overlayroot=tmpfs:recurse=0"

_GADGET_CONSOLE = re.compile(r"console=ttyGS0(,.*)?")
_UART_CONSOLE = re.compile(r"console=(serial0|ttyAMA0|ttyS0)(,.*)?")


def edited(text: str, needs_uart_pins: bool, read_only: bool) -> str:
    """The line with no login prompt on the box's pins or port."""
    words = [
        word
        for word in _words(writable(text))
        if not _GADGET_CONSOLE.fullmatch(word)
        and not (needs_uart_pins and _UART_CONSOLE.fullmatch(word))
    ]
    return _line([OVERLAY, *words] if read_only else words, text)


def writable(text: str) -> str:
    return _line([word for word in _words(text) if not word.startswith("overlayroot=")], text)


def is_read_only(text: str) -> bool:
    return any(word.startswith("overlayroot=tmpfs") for word in _words(text))


def restored(text: str, backup: str) -> str:
    """The line with the backup's consoles put back, and anything changed since left alone."""
    words = _words(writable(text))
    for at, word in enumerate(_words(backup)):
        if (_UART_CONSOLE.fullmatch(word) or _GADGET_CONSOLE.fullmatch(word)) and word not in words:
            words.insert(at, word)
    return _line(words, text)


def clashes(text: str) -> Iterator[str]:
    if len(text.strip().splitlines()) != 1 or not any(w.startswith("root=") for w in _words(text)):
        yield "cmdline.txt is not a single line with root= in it; mend it before the next boot"
    for word in _words(text):
        if re.fullmatch(r"modules[-_]load=(.*,)?g_\w+(,.*)?", word):
            yield f"cmdline.txt gives the USB port to another gadget; remove {word}"


def _words(text: str) -> list[str]:
    return re.findall(r'(?:"[^"]*"|\S)+', text)


def _line(words: list[str], was: str) -> str:
    return was if words == _words(was) else " ".join(words) + was[len(was.rstrip()) :]
