"""Choose among a sentence's candidate meanings, by which of them a feature can plan."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hestia.features.base import AskError, Feature, Planned, Situation, UnfitError
from hestia.reflex.devices import OutOfRangeError
from hestia.reflex.language import base_language
from hestia.reflex.meaning import Candidate, Intent, Meaning, Unread
from hestia.reflex.questions import MAX_CHOICES, Option, Question, Wants
from hestia.reflex.resolve.choosing import UnclearError
from hestia.reflex.resolve.relevance import alike
from hestia.reflex.resolve.targeting import UnmatchedError
from hestia.replies import wording
from hestia.replies.native import native_error

Outcome = Planned | Question | UnfitError


@dataclass(frozen=True, slots=True)
class Choice:
    """What a sentence was taken to mean, and what comes of that."""

    outcome: Outcome
    meaning: Meaning | None = None


class Planner:
    """Hands each meaning to its feature. The order in which features are added decides nothing."""

    def __init__(self) -> None:
        self._features: dict[type | str, Feature] = {}

    def add(self, *features: Feature) -> None:
        """Add features."""
        self._features |= {key: feature for feature in features for key in feature.plans}

    async def __call__(self, meaning: Meaning, view: Situation) -> Planned:
        """Return a meaning's plan. Raises `UnfitError`, or what leads to a question."""
        if isinstance(meaning, Unread):
            raise refusal(meaning, view)
        key = meaning.name if isinstance(meaning, Intent) else type(meaning)
        feature = self._features.get(key)
        if feature is None or not view.settings.agent.offers(view.origin.channel, feature.toolset):
            raise UnfitError
        try:
            return await feature.plans[key](meaning, view)
        except UnmatchedError as err:
            unread = err.unread()
            raise (refusal(unread, view) if unread else UnfitError()) from err

    async def choose(self, candidates: Iterable[Candidate], view: Situation) -> Choice:
        """Return the first stated candidate that fits, else a guessed one, else the best reason."""
        guesses: list[Candidate] = []
        misses = [UnfitError()]
        for candidate in candidates:
            if candidate.guessed:
                guesses.append(candidate)
            elif choice := await self._attempt(candidate, view, misses):
                return choice
        for candidate in guesses:
            if choice := await self._attempt(candidate, view, misses):
                return choice
        return Choice(max(misses, key=lambda e: (e.sure, bool(e.reply), bool(e.reason))))

    async def _attempt(
        self, candidate: Candidate, view: Situation, misses: list[UnfitError]
    ) -> Choice | None:
        view = replace(view, native=candidate.native) if candidate.native else view
        try:
            return Choice(await self(candidate.meaning, view), candidate.meaning)
        except (AskError, UnclearError, OutOfRangeError) as err:
            if view.origin.present or not isinstance(err, AskError):
                return Choice(question_for(err, view), candidate.meaning)
            misses.append(UnfitError("it lacks a part, and nobody is there to ask"))
        except UnfitError as err:
            # Its traceback leads back here, and the circle would keep the house as it is now.
            misses.append(err.with_traceback(None))
        return None


def refusal(unread: Unread, view: Situation) -> UnfitError:
    """Return why some words came to nothing, in words."""
    phrases, key = view.phrases, unread.reply
    if phrases.language != base_language(view.origin.language) and key != "hidden":
        error = "feature_not_supported" if key in ("unable", "unable_by_room") else "no_intent"
        return UnfitError(unread.reason, native_error(view.origin.language, error))
    who = view.subject(unread.entity_ids) if unread.entity_ids else {}
    reply = key and phrases.say(key, **who, name=next(iter(unread.names), ""))
    if key == "unknown":
        reply = f"{reply} {_instead(unread.names[0], view)}".strip()
    return UnfitError(unread.reason, reply, sure=unread.sure)


def _instead(name: str, view: Situation) -> str:
    """Name the devices that are most like one that the house lacks."""
    if not (ids := alike(name, view.index, view.room)[:MAX_CHOICES]):
        return ""
    rooms = {view.house.area_of(key) for key in ids}
    room = rooms.pop() if len(rooms) == 1 else None
    names = view.phrases.join(view.named(ids))
    key = "instead.in_room" if room else "instead.anywhere"
    return view.phrases.say(key, names=names, room=room and room.name)


def question_for(error: AskError | UnclearError | OutOfRangeError, view: Situation) -> Question:
    """Return the question that an error calls for."""
    if isinstance(error, AskError):
        return error.question
    if isinstance(error, UnclearError):
        question = view.which(list(map(Option, error.candidates)), several=error.several)
        if error.phrase:
            people = view.phrases.join(view.named(error.candidates), "or")
            return replace(question, text=view.phrases.say(error.phrase, choices=people))
        return question
    text = wording.out_of_range(error, view.phrases)
    return Question(text, Wants.VALUE, error.state.entity_id)
