"""Speak a message on the satellites, or send it to a person's phone or chat."""

from functools import partial

from hestia.config.wake import Person
from hestia.features.acting import act, in_turn
from hestia.features.base import Feature, Planned, Result, Situation, Step, UnfitError
from hestia.features.messages.service import Messages
from hestia.home.actions import Action, Basis
from hestia.home.literal import literal
from hestia.reflex.meaning import Announce, Tell
from hestia.reflex.questions import Wants
from hestia.reflex.resolve.errands import find_satellites
from hestia.wake.people import reach


def feature(messages: Messages) -> Feature:
    """Return messages to people, which need more than the home."""
    return Feature({Tell: partial(plan_message, messages)})


async def plan_announcement(announce: Announce, view: Situation) -> Step:
    """Plan to speak on every satellite but the one that was spoken to."""
    if not (ids := find_satellites(announce.place, view)):
        reply = view.phrases.say(
            "messages.no_satellite_there" if announce.place else "messages.no_satellite"
        )
        raise UnfitError("there is no satellite that can announce", reply)
    message = announce.message or view.ask(Wants.WORDS, view.phrases.say("messages.ask_words"))
    others = tuple(key for key in ids if view.deferred or not _is_listening(key, view))
    action = Action("assist_satellite", "announce", others or ids, {"message": message})
    return act(view, [literal(action)], Basis.DELIVERY)


def _is_listening(satellite: str, view: Situation) -> bool:
    origin, device_id = view.origin, view.house.entries[satellite].device_id
    return satellite == origin.satellite_id or bool(device_id and device_id == origin.device_id)


async def plan_message(messages: Messages, tell: Tell, view: Situation) -> Planned:
    """Plan to tell some people. "Everyone" is the speakers, and whoever may not be at home."""
    say, speaks = view.phrases.say, not tell.whom and bool(find_satellites(None, view))
    people = [_named(name, messages, view) for name in dict.fromkeys(tell.whom)]
    if not tell.whom:
        sender = messages.people.who(view.origin)
        people = [each for each in messages.people.known if each != sender and reach(each)]
        people = [each for each in people if not (speaks and _is_at_home(each, view))]
        if not (people or speaks):
            raise UnfitError("nobody can be reached", say("messages.nobody"))
    words = tell.message or view.ask(Wants.WORDS, say("messages.ask_words"))
    aloud = [await plan_announcement(Announce(words), view)] if speaks else []
    if not people:
        return aloud[0]

    async def send() -> Result:
        return Result(" ".join([await messages.send(view.origin, each, words) for each in people]))

    # Only a call on the home can be stored for later, and a chat is none.
    calls = [messages.as_call(view.origin, each, words, view.house) for each in people]
    if view.deferred and None in calls and tell.whom:
        reply = say("messages.only_now", name=people[calls.index(None)].name)
        raise UnfitError("a chat message cannot wait", reply, sure=True)
    shows = {"reading": "a message", "for": [each.name for each in people], "says": words}
    step = Step(send, shows, tuple(filter(None, calls)), Basis.DELIVERY)
    return in_turn(*aloud, step)


def _named(name: str, messages: Messages, view: Situation) -> Person:
    if (person := messages.people.named(name)) is None:
        raise UnfitError(f"{name} is not known", view.phrases.say("reminders.stranger", name=name))
    if not reach(person):
        reply = view.phrases.say("messages.no_phone", name=person.name)
        raise UnfitError(f"{name} has no phone", reply, sure=True)
    return person


def _is_at_home(person: Person, view: Situation) -> bool:
    seen = person.person in view.index.selected("person") and not view.deferred
    return seen and view.state(str(person.person)).state == "home"


FEATURE = Feature({Announce: plan_announcement})
