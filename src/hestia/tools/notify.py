"""Send messages to Home Assistant's notify targets, and as persistent notifications."""

import re
from typing import Any

from hestia.advice import named
from hestia.home.actions import Action, Basis
from hestia.home.home import CAMERA_PATH, Home
from hestia.home.house import House
from hestia.home.literal import literal
from hestia.origin import Origin
from hestia.wake.delivery import SEND_TIMEOUT_S, Courier, Message
from hestia.wake.errors import DeliveryError

TITLE = "Hestia"
SENDER = Origin("wake", present=False)

_TAKES_TITLE = 1


async def send_through(home: Home, action: Action) -> None:
    """Make a call that delivers a message, or raise with the reason why it did not."""
    [report] = await home.act([literal(action)], SENDER, Basis.DELIVERY, wait_s=SEND_TIMEOUT_S)
    for receipt in report.receipts:
        if not receipt.status.ok:
            reason = receipt.detail or "It is unavailable."
            raise DeliveryError(f"{receipt.name} did not take the message. {reason}")


def notification(house: House, target: str, message: Message) -> Action | None:
    """Return the call that takes a message to a notify service or entity, if there is one."""
    target = target.lower().removeprefix("notify.")
    # The companion app takes a message such as `command_dnd` as an order.
    is_order = re.fullmatch(r"[a-z]+(_[a-z_]+)|TTS", message.text)
    data = {"message": f"{message.text}." if is_order else message.text}
    titled: dict[str, Any] = data | {"title": message.title or TITLE}
    if message.camera and target.startswith("mobile_app_"):
        # The app fetches it from Home Assistant, with its own login.
        titled["data"] = {"image": f"{CAMERA_PATH}{message.camera}"}
    if target != "send_message" and house.service("notify", target):
        return Action("notify", target, data=titled)
    if (state := house.states.get(f"notify.{target}")) is None:
        return None
    data = titled if state.supports(_TAKES_TITLE) else data
    return Action("notify", "send_message", (state.entity_id,), data)


class Notifier(Courier):
    """The courier for notify services, such as a phone's, and for notify entities."""

    def __init__(self, home: Home, default: str | None) -> None:
        self._home = home
        self._default = default

    async def send(self, chat: str, message: Message) -> None:
        """Send to a target, which may be written with or without `notify.`."""
        if not (target := chat or self._default):
            raise DeliveryError(f"No notify target is set in {named('HASS_HOME_CHANNEL')}.")
        if (action := notification(await self._home.ready(), target, message)) is None:
            name = target.lower().removeprefix("notify.")
            raise DeliveryError(f"Home Assistant has no notify service or entity {name!r}.")
        await send_through(self._home, action)


class Notifications(Courier):
    """The courier for the notifications in Home Assistant's sidebar."""

    def __init__(self, home: Home) -> None:
        self._home = home

    async def send(self, chat: str, message: Message) -> None:
        """Create a notification. A second try replaces the first."""
        data = {"message": message.text, "title": message.title or TITLE}
        if message.stand_in:
            data = {"message": message.stand_in, "title": TITLE}
        if message.id:
            data["notification_id"] = f"hestia_{message.id}"
        await send_through(self._home, Action("persistent_notification", "create", data=data))
