"""A camera that shows a doorstep."""

import io

from homeassistant.components.camera import Camera as CameraEntity
from PIL import Image, ImageDraw

from .entity import Command, Simulated, Values


class Camera(Simulated, CameraEntity):
    """With the attribute `parcel`, there is one by the door."""

    PROPERTIES = {"parcel": None}

    def __init__(self, spec: Values, commands: list[Command]) -> None:
        CameraEntity.__init__(self)
        super().__init__(spec, commands)

    def camera_image(self, width: int | None = None, height: int | None = None) -> bytes:
        image = Image.new("RGB", (320, 240), "linen")
        draw = ImageDraw.Draw(image)
        draw.rectangle((0, 200, 320, 240), "grey")
        draw.rectangle((110, 30, 210, 200), "darkgreen")
        draw.ellipse((192, 115, 202, 125), "gold")
        if self.values.get("parcel"):
            draw.rectangle((220, 170, 280, 215), "peru", "saddlebrown")
        image.save(file := io.BytesIO(), "JPEG")
        return file.getvalue()
