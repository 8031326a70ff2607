"""Send a person a message that says whom it is from."""

from dataclasses import dataclass

from hestia.config.wake import Person
from hestia.features.routes import Routes
from hestia.home.actions import Action
from hestia.home.home import room_of
from hestia.home.house import House
from hestia.home.literal import literal
from hestia.origin import HTTP, Origin
from hestia.replies.phrases import phrases_for
from hestia.tools.notify import notification
from hestia.wake.delivery import Message, deliver
from hestia.wake.errors import DeliveryError
from hestia.wake.people import People, reach
from hestia.wake.wakes import NOTIFY


@dataclass(frozen=True, slots=True)
class Messages:
    """Anybody who may talk to Hestia may write to the household, under their own name."""

    routes: Routes

    @property
    def people(self) -> People:
        """Return who can be written to."""
        return self.routes.people

    async def send(self, caller: Origin, person: Person, words: str) -> str:
        """Try a person's phone and then their chats. Returns where it went, or why it did not."""
        say, sender = phrases_for(caller.language).say, self._sender(caller)
        try:
            place = await deliver(self.routes.couriers, reach(person), self._signed(caller, words))
        except DeliveryError as err:
            return say("messages.failed", name=person.name, reason=str(err))
        return say("messages.sent", place=place, sender=sender, message=words)

    def as_call(self, caller: Origin, person: Person, words: str, house: House) -> Action | None:
        """Return the call that would reach a person's phone, if they have one."""
        phones = (place.chat for place in reach(person) if place.channel == NOTIFY)
        message = self._signed(caller, words)
        action = next((notification(house, phone, message) for phone in phones), None)
        return literal(action) if action else None

    def _signed(self, caller: Origin, words: str) -> Message:
        say = phrases_for(caller.language).say
        return Message(say("messages.signed", sender=self._sender(caller), message=words))

    def _sender(self, caller: Origin) -> str:
        """Return the speaker, or else their room. In a chat app, anyone can choose any name."""
        part, home = phrases_for(caller.language).part, self.routes.home
        if person := self.people.who(caller):
            return person.name
        if caller.user_name and caller.channel == HTTP:
            return caller.user_name
        room = room_of(caller, home.last_house) if home and home.last_house else None
        return part("messages.from_room", room=room.name) if room else part("messages.from_home")
