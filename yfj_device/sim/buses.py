"""The far ends of the display's and the ring's buses: what a panel or a strip would show."""

from collections.abc import Callable, Sequence

from yfj_device.drivers.ws2812 import Pixel

WIDTH, HEIGHT = 128, 64
_PAGES = HEIGHT // 8

# How many argument bytes follow each command that has any.
_COMMON = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SOLOMON = {**_COMMON, 0x20: 1, 0x21: 2, 0x22: 2}
_ARGUMENTS = {
    "ssd1306": {**_SOLOMON, 0x8D: 1},
    "ssd1309": {**_SOLOMON, 0xFD: 1},
    "sh1106": {**_COMMON, 0xAD: 1},
}
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)
# For each row of a page, a table that turns a column's byte into that row's binary digit.
_DIGITS = [bytes(b"01"[byte >> row & 1] for byte in range(256)) for row in range(8)]


class Panel:
    """An OLED controller. `on`, `contrast` and `picture` may be read from any thread."""

    def __init__(self, controller: str, on_change: Callable[[], None] | None = None) -> None:
        self.on = False
        self.contrast = 0x7F
        self._on_change = on_change or (lambda: None)
        self._arguments = _ARGUMENTS[controller]
        self._margin = 2 if controller == "sh1106" else 0  # its memory is wider than its glass
        self._width = WIDTH + 2 * self._margin
        self._memory = bytearray(self._width * _PAGES)
        self._frame = bytes(self._memory)  # a copy, for other threads to read
        self._command: list[int] = []  # one whose arguments are still to come
        self._mode = _BY_PAGE
        self._column = self._page = 0
        self._columns, self._pages = (0, WIDTH - 1), (0, _PAGES - 1)
        # Modules are built so that the picture is upright once both scans are reversed.
        self._mirrored = self._flipped = True

    def picture(self) -> bytes:
        """What is in its memory, packed as Pillow packs mode "1". It is kept while off."""
        frame, rows = self._frame, []
        for start in range(self._margin, len(frame), self._width):
            rows += [frame[start : start + WIDTH].translate(digits) for digits in _DIGITS]
        bits = b"".join(reversed(rows) if self._flipped else rows)
        return int(bits, 2).to_bytes(WIDTH * HEIGHT // 8)

    def command(self, *command: int) -> None:
        before = self.on, self.contrast
        for byte in command:
            self._command.append(byte)
            if len(self._command) > self._arguments.get(self._command[0], 0):
                whole, self._command = self._command, []
                self._obey(*whole)
        if (self.on, self.contrast) != before:
            self._on_change()

    def data(self, data: Sequence[int]) -> None:
        for byte in data:
            if self._column < self._width:
                # Mirroring applies as bytes arrive, and leaves those already stored as they are.
                column = self._width - 1 - self._column if self._mirrored else self._column
                self._memory[self._page * self._width + column] = byte
            self._step()
        if self._memory != self._frame:
            self._frame = bytes(self._memory)
            self._on_change()

    def cleanup(self) -> None:
        """A panel goes on showing what it has when its bus is let go."""

    def _obey(self, code: int, first: int = 0, second: int = 0) -> None:
        if code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif code == 0x81:
            self.contrast = first
        elif code in (0xA0, 0xA1):
            self._mirrored = code == 0xA0
        elif code in (0xC0, 0xC8):
            self._flipped = code == 0xC0
        elif code in (0x20, 0x21, 0x22) and code in self._arguments:
            self._set_window(code, first, second)
        elif self._mode != _BY_PAGE:
            return
        elif code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code < 0xB0 + _PAGES:
            self._page = code - 0xB0

    def _set_window(self, code: int, first: int, last: int) -> None:
        if code == 0x20:
            self._mode = first & 3
        elif code == 0x21:
            self._columns = first % WIDTH, last % WIDTH
            self._column = self._columns[0]
        else:
            self._pages = first % _PAGES, last % _PAGES
            self._page = self._pages[0]

    def _step(self) -> None:
        """Moves on from the byte just written."""
        if self._mode == _BY_PAGE:
            self._column += 1
            return
        last_column, last_page = self._column >= self._columns[1], self._page >= self._pages[1]
        if self._mode == _HORIZONTAL or last_page:
            self._column = self._columns[0] if last_column else self._column + 1
        if self._mode == _VERTICAL or last_column:
            self._page = self._pages[0] if last_page else self._page + 1


# Each half of an SPI byte is one pulse. A pixel reads a 1 if the line is still high in its
# second quarter.
_PULSES = [f"{byte >> 6 & 1}{byte >> 2 & 1}" for byte in range(256)]


class Strip:
    """WS2812 pixels on SPI. `pixels` may be read from any thread."""

    def __init__(self, on_change: Callable[[], None] | None = None, order: str = "grb") -> None:
        self.pixels: list[Pixel] = []
        self._order = order
        self._on_change = on_change or (lambda: None)

    def writebytes2(self, data: bytes) -> None:
        pulses = bytes(data).strip(b"\0")
        size = len(self._order)
        count = len(pulses) // (4 * size)
        bits = "".join([_PULSES[byte] for byte in pulses[: 4 * size * count]])
        levels = int(bits or "0", 2).to_bytes(size * count)
        red, green, blue = (levels[self._order.index(colour) :: size] for colour in "rgb")
        sent = list(zip(red, green, blue, strict=True))
        pixels = sent + self.pixels[count:]  # those that the frame did not reach stay as they were
        if pixels != self.pixels:
            self.pixels = pixels
            self._on_change()

    def close(self) -> None:
        """Pixels hold their colour when the bus is let go."""
