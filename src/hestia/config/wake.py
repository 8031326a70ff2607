"""Settings for speaking first, and the people of the household."""

import re
from datetime import time
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError

from hestia.config.fields import From, Section, Words
from hestia.errors import reworded

_CLOCK = r"(\d{1,2})(?:[:.](\d\d))?\s*(am|pm)?"


def _from(name: str, *also: str) -> From:
    """Return the keys of a setting that Hermes's `wake` plugin has too."""
    return From(f"wake.{name}", also=(f"plugins.entries.wake.settings.{name}", *also))


def _zone(name: str) -> str:
    from zoneinfo import ZoneInfo

    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("that is not a time zone. Use a name such as Europe/London") from None
    return name


def _precheck(value: Any) -> Any:
    """Accept what YAML writers make of a bare `off`."""
    text = str(value).lower()
    return {"false": "off", "no": "off", "true": "always", "on": "always"}.get(text, text)


def _hours(value: Any) -> Any:
    match = re.fullmatch(rf"{_CLOCK}\s*(?:-|–|to)\s*{_CLOCK}", str(value).strip().lower())
    if match is None:
        raise ValueError("write two times with a dash between them, like 22:00-07:00")
    return _time(*match.groups()[:3]), _time(*match.groups()[3:])


def _time(hour: str, minute: str | None, half: str | None) -> time:
    if int(hour) > (12 if half else 24) or int(minute or 0) > 59:
        raise ValueError("there is no such time. Write it like 22:00-07:00")
    return time(int(hour) % 12 + 12 * (half == "pm") if half else int(hour) % 24, int(minute or 0))


def _chats(chats: tuple[str, ...]) -> tuple[str, ...]:
    if not all(re.fullmatch(r"[a-z_]+:\S+", chat) for chat in chats):
        raise ValueError("write each chat as the app and the user's id there, like telegram:12345")
    return chats


def _person_entity(entity_id: str) -> str:
    if not re.fullmatch(r"person\.[a-z0-9_]+", entity_id):
        raise ValueError("`person` is an entity id such as person.alex")
    return entity_id


class Person(Section):
    """Somebody who lives here."""

    # A misspelt `sensitive` must not pass unnoticed.
    model_config = ConfigDict(extra="forbid")

    name: str
    aliases: Words = ()
    user: str | None = None
    """Their Home Assistant user's id or name."""
    person: Annotated[str, AfterValidator(_person_entity)] | None = None
    phone: str | None = None
    """A notify service or entity."""
    chats: Annotated[Words, AfterValidator(_chats)] = ()
    sensitive: bool = True
    """False bars them from sensitive actions."""


def _people(value: Any) -> Any:
    """Accept a list, or names with their details beneath them."""
    if isinstance(value, dict):
        if not all(isinstance(each or {}, dict) for each in value.values()):
            raise ValueError("under each name, indent that person's settings")
        value = [{"name": name, **(details or {})} for name, details in value.items()]
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise ValueError("write each person's name, and indent their settings under it")
    return [_person(each) for each in value]


def _person(details: dict[str, Any]) -> Person:
    try:
        return Person.model_validate(details)
    except ValidationError as err:
        error = err.errors()[0]
        key, problem = error["loc"][0], reworded(error["msg"])
        if key not in Person.model_fields:
            problem = f"there is no such setting. Choose from: {', '.join(Person.model_fields)}"
        raise ValueError(f"{key} of {details.get('name', 'a person')}: {problem}") from None


class WakeSettings(Section):
    """Reminders, notes and people."""

    user_name: Annotated[str | None, _from("user_name")] = None
    """Whom the agent should message, in the prompts of wakes."""
    timezone: Annotated[
        Annotated[str, AfterValidator(_zone)] | None, _from("timezone", "timezone")
    ] = None
    """An IANA name, for times such as 18:00. By default Home Assistant's."""
    precheck: Annotated[
        Literal["auto", "always", "off"], BeforeValidator(_precheck), _from("precheck")
    ] = "auto"
    """Ask the model first whether a note is worth a turn. `auto` asks only for the terminal."""
    wake_prompt: Annotated[str | None, _from("wake_prompt")] = None
    """Replaces the prompt for a note. Takes `{note}` and `{user}`."""
    cron_prompt: Annotated[str | None, _from("cron_prompt")] = None
    """Replaces the prompt for a job's report. Takes `{name}`, `{body}` and `{user}`."""
    home_channel: Annotated[str | None, From("wake.notify", ("HASS_HOME_CHANNEL",))] = None
    """The notify service or entity for `homeassistant` jobs, and for what fails elsewhere."""
    home_channel_name: Annotated[str | None, From(env=("HASS_HOME_CHANNEL_NAME",))] = None
    """What to call that target."""
    quiet_hours: Annotated[
        Annotated[tuple[time, time], BeforeValidator(_hours)] | None, From("wake.quiet_hours")
    ] = None
    """When speakers stay silent but for timers, alarms and emergencies, such as `22:00-07:00`."""
    daily_budget: Annotated[int, From("wake.daily_budget")] = Field(100, ge=0)
    """How many model calls a day wakes, jobs and events may make."""
    people: Annotated[tuple[Person, ...], BeforeValidator(_people), From("people")] = ()
    """The household. See [the guide](../guide/household.md#say-who-lives-here)."""
