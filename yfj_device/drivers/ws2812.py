"""WS2812 pixels as SPI bytes."""

from collections.abc import Sequence

from yfj_device.layout import PIXEL_IDLE_MILLIAMPS, PIXEL_MILLIAMPS

Pixel = tuple[int, int, int]

# Four SPI bits make one pixel bit, so every byte ends low and a pause between bytes is harmless.
# A Zero's 250 MHz core divides this down to 3.125 MHz: 0.32 us high for a 0, 0.64 us for a 1.
SPI_HERTZ = 3_200_000
_PAIRS = (0x88, 0x8C, 0xC8, 0xCC)
BYTES_OF = [bytes(_PAIRS[level >> shift & 3] for shift in (6, 4, 2, 0)) for level in range(256)]
LATCH = bytes(120)  # 300 us low; newer pixels need 280


def milliamps(pixels: Sequence[Pixel]) -> float:
    return len(pixels) * PIXEL_IDLE_MILLIAMPS + sum(map(sum, pixels)) * PIXEL_MILLIAMPS / 765


def capped(pixels: Sequence[Pixel], most: int) -> Sequence[Pixel]:
    """Dims the whole frame evenly until the ring draws no more than `most` milliamps."""
    idle, drawn = len(pixels) * PIXEL_IDLE_MILLIAMPS, milliamps(pixels)
    if drawn <= most:
        return pixels
    scale = (most - idle) / (drawn - idle)
    return [(int(r * scale), int(g * scale), int(b * scale)) for r, g, b in pixels]


def encode(pixels: Sequence[Pixel]) -> bytes:
    # The line may idle high, so the frame also starts with a latch.
    return b"".join(
        [LATCH, *[BYTES_OF[g] + BYTES_OF[r] + BYTES_OF[b] for r, g, b in pixels], LATCH]
    )
