"""The display."""

from PIL import Image, ImageDraw

from yfj_device.show.scene import Scene


def frame(scene: Scene, now: int) -> tuple[Image.Image, int | None]:
    """The picture, upright, and when it next changes by itself."""
    image = Image.new("1", (128, 64))
    ImageDraw.Draw(image).text((2, 2), f"{scene.table.phase}\n{scene.table.playing}", fill=1)
    return image, None
