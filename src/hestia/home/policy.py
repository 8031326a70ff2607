"""The one gate. It says what may be seen, what may be done, and what needs a yes first."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from hestia.config.home import HomeSettings
from hestia.errors import HestiaError, RefusedError
from hestia.home import dangers
from hestia.home.actions import Action, Basis, targets_of
from hestia.home.entrances import is_entrance
from hestia.home.fields import MISSING_FIELD, missing_fields, with_value
from hestia.home.house import House, Service, State, domain_of
from hestia.home.near import near_entities, near_words
from hestia.home.patterns import EntityPatterns
from hestia.home.scripts import Call, Contents
from hestia.home.sensitivity import find_sensitive, may_pick_a_door
from hestia.home.targets import MESSAGE_DOMAINS, Targets, find_targets, fits
from hestia.origin import Origin

MISTAKES = frozenset({"arguments", "unknown_entity", "unknown_service", "wrong_domain"})
"""The rules that mark a slip, and not something forbidden."""

_NAME = re.compile(r"[a-z][a-z0-9_]*")
_READS = re.compile(r"(get|list|search|browse)(_.*)?")
_EVERYTHING_DOMAINS = ("light", "fan", "media_player", "switch")


@dataclass(frozen=True, slots=True)
class Review(Call):
    """An action that the policy allows."""

    responds: bool
    reads_only: bool
    """Whether it only fetches data, as `todo.get_items` does."""
    sensitive: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    """Its scripts or automations, if they may do more than Hestia can see."""
    sweeps_switches: bool = False
    """Whether it cuts switches that nobody named. One may be the freezer."""
    left_out: int = 0
    """How many entities of an area or the like were excluded by a rule."""


class ConfirmationNeededError(HestiaError):
    """Nothing was sent. The caller may ask, and repeat `actions` as confirmed."""

    def __init__(
        self,
        actions: tuple[Action, ...],
        sensitive: tuple[str, ...],
        *,
        needs_pin: bool,
        unread: bool,
    ) -> None:
        super().__init__("This needs a person's confirmation.")
        self.actions = actions
        self.sensitive = sensitive
        """The entities that make it sensitive, which may lie inside a scene or a group."""
        self.needs_pin = needs_pin
        self.unread = unread
        """Whether it starts a script that may do more than Hestia can see."""

    @property
    def hides_more(self) -> bool:
        """Return whether what is sensitive lies inside a scene, a script or a group."""
        named = targets_of(self.actions)
        return any(k not in named or k.startswith(("scene.", "script.")) for k in self.sensitive)


class Policy:
    """Applies the operator's rules. It does no I/O."""

    def __init__(self, settings: HomeSettings) -> None:
        self._settings = settings
        self.barred: Callable[[Origin], bool] = lambda _: False
        """Says whether an origin's person may never do anything sensitive."""
        self._denied = EntityPatterns(settings.denylist)
        self._allowed = EntityPatterns(settings.allowlist, grants=True)

    def denies(self, entity_id: str) -> bool:
        """Return whether the deny list covers an entity."""
        return self._denied.match(entity_id) is not None

    def excludes(self, entity_id: str) -> bool:
        """Return whether either list rules an entity out."""
        return self.denies(entity_id) or bool(self._allowed and not self._allowed.match(entity_id))

    def sees(self, house: House, entity_id: str) -> bool:
        """Return whether people and models may know about an entity."""
        entry = house.entries.get(entity_id)
        if entry is None or (self._settings.exposed_only and not entry.exposed):
            return False
        return not self.excludes(entity_id)

    def visible(self, house: House) -> list[State]:
        """Return every entity that people and models may know about."""
        return [state for key, state in house.states.items() if self.sees(house, key)]

    def read(self, house: House, entity_id: str) -> State:
        """Return an entity's state, or raise `RefusedError` with the rule in the way."""
        self._check_lists(entity_id)
        if entity_id not in house.entries:
            near = near_entities(entity_id, self.visible(house))
            hint = f"Did you mean {', '.join(near)}?" if near else "Use ha_list_entities."
            raise RefusedError("unknown_entity", f"There is no entity {entity_id}. {hint}")
        if not self.sees(house, entity_id):
            raise RefusedError(
                "exposure",
                f"{entity_id} is not exposed to Assist (home.exposed_only). "
                "Expose it in Home Assistant, under Settings > Voice assistants.",
            )
        return house.states[entity_id]

    def can_reach(self, house: House, entity_id: str) -> bool:
        """Return whether an entity, and all that it acts on, may be controlled."""
        try:
            self._check_entity(house, entity_id, Basis.PROPOSED)
        except RefusedError:
            return False
        return True

    def blocks(self, domain: str, service: str) -> str | None:
        """Return why a service may not be called, if it may not."""
        name = f"{domain}.{service}"
        if domain in dangers.BLOCKED_DOMAINS:
            return f"Service domain {domain!r} is blocked for security: it can run any code."
        if (danger := dangers.danger_of(name)) and not self._lifted(name):
            return f"{name} is blocked: it {danger}. List it in home.allow_services to allow it."
        return None

    def review(self, house: House, action: Action, basis: Basis) -> Review:
        """Return the action as it may be sent, or raise `RefusedError`. `weigh` comes next."""
        service = self._service(house, action)
        targets = find_targets(action, service, house)
        self._check_open_ended(house, action, targets)
        script = list(filter(None, [house.script_behind(action.domain, action.service)]))
        for entity_id in (*script, *targets.named, *targets.mentioned):
            self._check_entity(house, entity_id, basis)
        for entity_id in targets.named:
            self._check_fit(house, action, service, entity_id)
        chosen, left_out = self._choose(house, action, service, targets)
        entity_ids = tuple(dict.fromkeys((*targets.named, *chosen)))
        if not entity_ids and not script:
            self._check_untargeted(action, service, targets)
        resolved = replace(action, entity_ids=entity_ids, data=targets.data)
        if (filled := _filled_in(house, resolved)) != resolved:
            return self.review(house, filled, basis)  # A default may name an entity.
        self._check_indirect(house, resolved, targets)
        applied = targets.mentioned if action.name == "scene.apply" else ()
        affected = tuple(dict.fromkeys(script or entity_ids or applied))
        reads_only = service.only_responds and _READS.fullmatch(action.service) is not None
        cuts_switches = (
            (targets.everything or action.domain == "homeassistant")
            and action.service != "turn_on"
            and any(domain_of(entity_id) == "switch" for entity_id in chosen)
        )
        review = Review(resolved, targets, affected, service.responds, reads_only)
        return replace(review, sweeps_switches=cuts_switches, left_out=left_out)

    def weigh(
        self,
        house: House,
        review: Review,
        contents: Contents,
        set_off: Sequence[tuple[Call, Contents]],
    ) -> Review:
        """Judge an action with all that it sets going. Raises `RefusedError`."""
        if review.reads_only:
            return review
        sensitive = [
            entity_id
            for each in ((review, contents), *set_off)
            for entity_id in find_sensitive(house, *each, self._settings.sensitive)
        ]
        for call in contents.calls:
            trusted = self._lifted(call.within)
            self._check_reach(house, call.touched, trusted=trusted)
            if not trusted and may_pick_a_door(house, call):
                sensitive.append(call.within)
            if trusted or not self.blocks(call.action.domain, call.action.service):
                continue
            if call.action.domain in dangers.BLOCKED_DOMAINS:
                raise RefusedError(
                    "blocked_service",
                    f"{call.within} is blocked: it calls {call.action.name}, which can run any "
                    f"code. List {call.within} in home.allow_services to allow it.",
                )
            # Its author chose the call and its data, so a person may still say yes to it.
            sensitive.append(call.action.name)
        unread = review.affected if any(not self._lifted(k) for k in contents.unread) else ()
        return replace(review, sensitive=tuple(dict.fromkeys(sensitive)), unread=unread)

    def authorise(self, reviews: Sequence[Review], origin: Origin, basis: Basis) -> None:
        """Return if the actions may run now. Raises `ConfirmationNeededError` or `RefusedError`."""
        writes = [review for review in reviews if not review.reads_only]
        sensitive = {entity_id for review in writes for entity_id in review.sensitive}
        if basis is not Basis.STATED or not origin.present:
            sensitive.update(entity_id for review in writes for entity_id in review.unread)
        if sensitive and self.barred(origin):
            raise RefusedError("barred", "You are not allowed to do that here.")
        if basis is Basis.CONFIRMED:
            return
        doubtful = any(basis is Basis.DOUBTED or review.sweeps_switches for review in writes)
        if not sensitive and not doubtful:
            return
        if not origin.present:
            raise RefusedError(
                "unattended", "That needs a person's confirmation, and nobody is here to give it."
            )
        needs_pin = bool(sensitive) and self._settings.pin is not None and origin.spoken
        named = {entity_id for review in writes for entity_id in review.affected}
        plain = basis is Basis.STATED and len(sensitive) == 1 and sensitive <= named
        if doubtful or needs_pin or not plain or self._settings.confirm == "always":
            actions = tuple(review.action for review in reviews)
            unread = any(review.unread for review in writes)
            raise ConfirmationNeededError(
                actions, tuple(sorted(sensitive)), needs_pin=needs_pin, unread=unread
            )

    def _lifted(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self._settings.allow_services)

    def _service(self, house: House, action: Action) -> Service:
        for kind, name in (("domain", action.domain), ("service", action.service)):
            if not _NAME.fullmatch(name):
                raise RefusedError(
                    "names", f"Invalid {kind} {name[:80]!r}. Use lower-case letters, digits and _."
                )
        if reason := self.blocks(action.domain, action.service):
            raise RefusedError("blocked_service", reason)
        if service := house.service(action.domain, action.service):
            return service
        offered = [
            f"{domain}.{name}"
            for domain, names in house.services.items()
            for name in names
            if not self.blocks(domain, name)
            and (domain != "script" or self.sees(house, f"script.{name}"))
        ]
        near = near_words(action.name, offered)
        hint = f"Did you mean {', '.join(near)}?" if near else "Use ha_list_services."
        raise RefusedError("unknown_service", f"There is no service {action.name}. {hint}")

    def _check_lists(self, entity_id: str, through: str = "") -> None:
        if pattern := self._denied.match(entity_id):
            raise RefusedError(
                "denylist",
                f"{entity_id}{through} is denied by {pattern!r} in HASS_ENTITY_DENYLIST.",
            )
        if self.excludes(entity_id):
            raise RefusedError(
                "allowlist", f"{entity_id}{through} is outside HASS_ENTITY_ALLOWLIST."
            )

    def _check_entity(self, house: House, entity_id: str, basis: Basis) -> None:
        if basis is Basis.DELIVERY and entity_id in house.entries and not self.denies(entity_id):
            return
        self.read(house, entity_id)
        self._check_reach(house, [entity_id])

    def _check_reach(self, house: House, entity_ids: list[str], *, trusted: bool = False) -> None:
        """Check all that the entities act on. A member need not be exposed if its group is."""
        for entity_id in house.reach(entity_ids):
            self._check_lists(entity_id, "" if entity_id in entity_ids else ", which that acts on,")
            if trusted or entity_id not in house.states or self._lifted(entity_id):
                continue
            entry = house.entries.get(entity_id)
            if entry is None or entry.platform in dangers.BLOCKED_DOMAINS:
                raise RefusedError(
                    "blocked_service",
                    f"{entity_id} is blocked: it may run a command on Home Assistant's host. "
                    "List it in home.allow_services to allow it.",
                )

    def _check_fit(self, house: House, action: Action, service: Service, entity_id: str) -> None:
        if not fits(house, action, service, house.states[entity_id], features=False):
            domain = domain_of(entity_id)
            offered = [name for name in house.services.get(domain, ()) if name != "reload"]
            hint = f" Its domain {domain} has: {', '.join(offered[:20])}." if offered else ""
            raise RefusedError("wrong_domain", f"{action.name} cannot act on {entity_id}.{hint}")

    def _check_open_ended(self, house: House, action: Action, targets: Targets) -> None:
        """Check what the call leaves for Home Assistant or a script to resolve."""
        if targets.hands_all and (self._denied or self._allowed or self._settings.exposed_only):
            raise RefusedError(
                "targets", '"all" could reach entities that are off limits. Name them.'
            )
        self._check_reach(house, [*targets.implied, *targets.rewritten])
        for entity_id in targets.implied if action.domain == "script" else ():
            if domain_of(entity_id) not in ("sensor", "binary_sensor"):
                self.read(house, entity_id)

    def _check_indirect(self, house: House, action: Action, targets: Targets) -> None:
        """Block through `homeassistant.turn_off` or a new scene what is blocked directly."""
        if action.domain == "homeassistant":
            entity_ids, service = action.entity_ids, action.service
        elif action.domain == "scene":
            entity_ids, service = tuple(targets.mentioned), "turn_off"
        else:
            return
        for domain in {domain_of(entity_id) for entity_id in house.reach(entity_ids)}:
            if reason := self.blocks(domain, service):
                raise RefusedError("blocked_service", reason)

    def _choose(
        self, house: House, action: Action, service: Service, targets: Targets
    ) -> tuple[list[str], int]:
        """Return the permitted entities that areas and the like hold, and how many are not."""
        chosen, left_out = [], 0
        sweeping = action.domain == "homeassistant"
        for entity_id in dict.fromkeys(targets.selected or ()):
            state = house.states[entity_id]
            if not fits(house, action, service, state, features=True):
                continue
            if sweeping and state.domain not in _EVERYTHING_DOMAINS:
                continue
            door = targets.sweeps and any(is_entrance(house, k) for k in house.reach([entity_id]))
            if not door and self.can_reach(house, entity_id):
                chosen.append(entity_id)
            else:
                left_out += 1
        return chosen, left_out

    def _check_untargeted(self, action: Action, service: Service, targets: Targets) -> None:
        if targets.selected is not None:
            raise RefusedError(
                "targets",
                f"That target holds nothing that Hestia may use {action.name} on. "
                "A garage, gate or door has to be named.",
            )
        if service.accepts is not None:
            raise RefusedError("targets", f"{action.name} needs an entity_id.")
        listed = self._denied or self._allowed
        if listed and not targets.mentioned and action.domain not in MESSAGE_DOMAINS:
            raise RefusedError(
                "targets",
                f"{action.name} names no entity, so it cannot be checked against the entity lists.",
            )


def _filled_in(house: House, action: Action) -> Action:
    """Give a script's required fields their defaults, and refuse it if one has none."""
    for field in list(missing_fields(house, action)):
        if field.default is None:
            where = " under `variables`" if action.entity_ids and action.data else ""
            raise RefusedError(MISSING_FIELD, f"That script needs a value for {field.key}{where}.")
        action = with_value(action, field, field.default)
    return action
