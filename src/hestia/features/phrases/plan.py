"""Answer "What can I say?", and list or forget taught phrases."""

from functools import partial
from itertools import islice

from hestia.features.acting import taking_back
from hestia.features.base import Feature, Result, Situation, Step, UnfitError
from hestia.features.phrases.examples import examples
from hestia.features.phrases.service import Phrase, Phrasebook
from hestia.reflex.meaning import Intent

SPOKEN = 4
WRITTEN = 10
"""How many examples or phrases a reply holds."""


async def plan_help(_: Intent, view: Situation) -> Result:
    """Name some things that work in this house."""
    found = islice(examples(view), SPOKEN if view.origin.spoken else WRITTEN)
    quoted = [view.phrases.part("phrases.quoted", text=each.text.rstrip(".")) for each in found]
    if not quoted:
        raise UnfitError("no example works here")
    return Result(view.phrases.say("phrases.help", examples=view.phrases.join(quoted, "or")))


async def plan_listing(book: Phrasebook, _: Intent, view: Situation) -> Result:
    """Say the newest phrases."""
    known, say = book.all(), view.phrases.say
    newest = known[::-1][: SPOKEN if view.origin.spoken else WRITTEN]
    head = say("phrases.count", count=len(known)) if known else say("phrases.none")
    return Result(" ".join([head, *(_told(each, view) for each in newest)]))


async def plan_forgetting(book: Phrasebook, intent: Intent, view: Situation) -> Step:
    """Forget one phrase."""
    said = dict(intent.slots)["phrase"]
    if (meant := book.meant(said)) is None:
        raise UnfitError(
            "no such phrase was taught", view.phrases.say("phrases.unknown", said=said)
        )

    if not view.origin.present:
        raise UnfitError("nobody is there", view.phrases.say("phrases.only_a_person"), sure=True)

    async def restore() -> str:
        return _told(await book.teach(view.origin, said, meant), view)

    async def run() -> Result:
        await book.remove(view.origin, said)
        return Result(view.phrases.say("phrases.forgotten", said=said), undo=taking_back([restore]))

    return Step(run, {"reading": "a phrase to forget", "phrase": said})


def _told(phrase: Phrase, view: Situation) -> str:
    return view.phrases.say("phrases.means", said=phrase.said, meant=phrase.meant)


def feature(book: Phrasebook) -> Feature:
    """Return the feature for one household's phrases."""
    return Feature(
        {
            "help": plan_help,
            "list_phrases": partial(plan_listing, book),
            "forget_phrase": partial(plan_forgetting, book),
        }
    )
