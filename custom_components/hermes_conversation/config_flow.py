"""Set-up, discovery, options, reconfiguration and reauthentication."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, replace
from typing import Any

from homeassistant.config_entries import (
    SOURCE_HASSIO,
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
    OptionsFlow,
)
from homeassistant.const import CONF_API_KEY, CONF_HOST
from homeassistant.core import HomeAssistant, callback
from homeassistant.data_entry_flow import AbortFlow
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from homeassistant.util.hass_dict import HassKey

from . import issues
from .api import Client
from .connection import Connection, default_title, is_default_title
from .const import (
    CONF_ALWAYS_SPEAK_FALLBACK,
    CONF_FALLBACK_MEDIA_PLAYER,
    CONF_FALLBACK_TTS_ENGINE,
    CONF_FINGERPRINT,
    CONF_PROFILE,
    CONF_PROMPT,
    DEFAULT_PROMPT,
    DOMAIN,
)
from .errors import ApiError, Category, InvalidSettingError, UntrustedError
from .forms import BLANKS, CONNECTION_FIELDS, KEY_FIELD, OPTION_FIELDS, schema
from .migration import migrate
from .options import Options

_COMMIT_LOCK: HassKey[asyncio.Lock] = HassKey(f"{DOMAIN}_commit_lock")
_FORM_ERRORS: dict[str, str] = {
    Category.AUTH: "invalid_auth",
    Category.MALFORMED: "not_hermes",
    Category.UNREACHABLE: "cannot_connect",
    Category.UNSUPPORTED: "not_hermes",
}


class HermesConfigFlow(ConfigFlow, domain=DOMAIN):
    """Adds a server's profile, or changes how it is reached."""

    VERSION = 1
    MINOR_VERSION = 2

    _edit: "Edit | None" = None
    _addon: HassioServiceInfo

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> OptionsFlow:
        """Return the flow behind Configure."""
        return HermesOptionsFlow()

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Add an entry."""
        errors: dict[str, str] = {}
        shown = Connection().as_data() | (user_input or {})
        if user_input is not None and (connection := await _check(self.hass, shown, errors, shown)):
            async with _committing(self.hass, connection):
                title = default_title(connection.profile)
                return self.async_create_entry(title=title, data=connection.as_data())
        form = schema(CONNECTION_FIELDS, shown)
        return self.async_show_form(step_id="user", data_schema=form, errors=errors)

    async def async_step_hassio(self, discovery_info: HassioServiceInfo) -> ConfigFlowResult:
        """Take the offer that Hestia's add-on makes at each start."""
        try:
            offered = Connection.parse(discovery_info.config)
        except InvalidSettingError:
            offered = None
        if offered is None or not discovery_info.config.get(CONF_HOST):
            return self.async_abort(reason="invalid_discovery_info")
        # Home Assistant removes the entry with this id when the add-on is uninstalled.
        await self.async_set_unique_id(discovery_info.uuid, raise_on_progress=False)
        for earlier in self._async_in_progress(match_context={"unique_id": self.unique_id}):
            if earlier["context"]["source"] == self.source:  # Its key may be out of date.
                self.hass.config_entries.flow.async_abort(earlier["flow_id"])
        _follow_addon(self.hass, discovery_info.uuid, offered)
        self._abort_if_unique_id_configured()
        _abort_if_duplicate(self.hass, offered, None)
        self._addon = discovery_info
        self.context["title_placeholders"] = {"name": discovery_info.name}
        return await self.async_step_hassio_confirm()

    async def async_step_hassio_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Add the add-on's entry, once a person has agreed."""
        errors: dict[str, str] = {}
        if user_input is not None:
            if connection := await _check(self.hass, self._addon.config, errors, {}):
                async with _committing(self.hass, connection):
                    return self.async_create_entry(
                        title=self._addon.name, data=connection.as_data(), description="addon"
                    )
            # The usual advice is about fields that this form does not have.
            errors = {"base": "addon_not_ready"}
        self._set_confirm_only()
        return self.async_show_form(
            step_id="hassio_confirm",
            errors=errors,
            description_placeholders={"addon": self._addon.name},
        )

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Change the address, the profile or the key."""
        self._edit = self._edit or Edit(self.hass, self._get_reconfigure_entry())
        return await self._async_edit(self._edit, "reconfigure", CONNECTION_FIELDS, user_input)

    async def async_step_reauth(self, entry_data: Mapping[str, Any]) -> ConfigFlowResult:
        """Begin, because the server has refused the key."""
        return await self.async_step_reauth_confirm()

    async def async_step_reauth_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Take a new key."""
        # This form may wait for days, and it changes nothing else, so it starts from the present.
        edit = Edit(self.hass, self._get_reauth_entry())
        return await self._async_edit(edit, "reauth_confirm", KEY_FIELD, user_input)

    async def _async_edit(
        self, edit: "Edit", step: str, fields: Mapping[str, Any], user_input: dict[str, Any] | None
    ) -> ConfigFlowResult:
        errors: dict[str, str] = {}
        if user_input is not None:
            values = edit.submit(fields, user_input)
            if connection := await _check(self.hass, values, errors, edit.shown, edit.entry):
                await edit.commit(connection, edit.options)
                return self.async_update_reload_and_abort(edit.entry)
        return self.async_show_form(
            step_id=step,
            data_schema=schema(fields, edit.shown),
            errors=errors,
            description_placeholders={"title": edit.entry.title},
        )


class HermesOptionsFlow(OptionsFlow):
    """Changes any setting of an entry."""

    _edit: "Edit | None" = None

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show and save the one form. The server is only asked if the connection has changed."""
        fields = CONNECTION_FIELDS | OPTION_FIELDS
        errors: dict[str, str] = {}
        edit = self._edit = self._edit or Edit(self.hass, self.config_entry)
        if user_input is not None:
            values = edit.submit(fields, user_input)
            connection = await _check(
                self.hass, values, errors, edit.shown, edit.entry, edit.connection
            )
            errors |= _fallback_errors(values)
            if connection and not errors:
                options = edit.options | {key: values[key] for key in OPTION_FIELDS}
                if options[CONF_PROMPT].strip() == DEFAULT_PROMPT:
                    del options[CONF_PROMPT]  # So that it follows later releases.
                await edit.commit(connection, options)
                issues.async_check_prompt(self.hass, edit.entry)
                if connection != edit.connection:
                    self.hass.config_entries.async_schedule_reload(edit.entry.entry_id)
                return self.async_create_entry(data=options)
        form = schema(fields, edit.shown)
        return self.async_show_form(step_id="init", data_schema=form, errors=errors)


class Edit:
    """A change to an entry, which is saved only if nothing else has changed the entry meanwhile."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        """Start from the entry as it is now."""
        self.entry = entry
        self.connection = _stored_connection(entry)
        self._hass = hass
        self._snapshot = (entry.data, entry.options)
        # An entry that is disabled has not been migrated.
        self._data, self.options = migrate(entry.data, entry.options)
        # The stored key is never sent to a browser.
        self.shown = self._data | asdict(Options.parse(self.options)) | {CONF_API_KEY: ""}

    def submit(self, fields: Mapping[str, Any], user_input: Mapping[str, Any]) -> dict[str, Any]:
        """Return every setting after a form was sent.

        A blank key stands for the stored one, unless that would hand it to somebody else.
        """
        self.shown |= {key: blank for key, blank in BLANKS.items() if key in fields}
        self.shown |= user_input
        if self.shown[CONF_API_KEY].strip() or not self._has_same_key_holder():
            return dict(self.shown)
        return self.shown | {CONF_API_KEY: self._data[CONF_API_KEY]}

    def _has_same_key_holder(self) -> bool:
        with suppress(InvalidSettingError):
            holder = Connection.parse(self.shown).key_holder
            return self.connection is not None and holder == self.connection.key_holder
        return False

    async def commit(self, connection: Connection, options: Mapping[str, Any]) -> None:
        """Save the entry, or abort the flow."""
        entry, entries = self.entry, self._hass.config_entries
        async with _committing(self._hass, connection, entry):
            is_gone = entries.async_get_entry(entry.entry_id) is None
            if is_gone or (entry.data, entry.options) != self._snapshot:
                raise AbortFlow("entry_changed")
            is_renamed = not is_default_title(entry.title, self._data[CONF_PROFILE])
            title = entry.title if is_renamed else default_title(connection.profile)
            entries.async_update_entry(
                entry, title=title, data=connection.as_data(), options=options
            )


async def _check(
    hass: HomeAssistant,
    values: Mapping[str, Any],
    errors: dict[str, str],
    form: dict[str, Any],
    entry: ConfigEntry | None = None,
    trusted: Connection | None = None,
) -> Connection | None:
    """Return a connection that works, or add to `errors` why it does not.

    The fingerprint of an untrusted certificate is put in the `form`, so that sending it again pins.
    """
    try:
        connection = Connection.parse(values)
        if connection != trusted:
            _abort_if_duplicate(hass, connection, entry)
            await Client(hass, connection).probe()
    except InvalidSettingError as err:
        errors[err.field] = err.reason
    except UntrustedError as err:
        errors["base"] = err.reason
        form[CONF_FINGERPRINT] = await Client(hass, connection).fingerprint()
    except ApiError as err:
        if err.category is Category.AUTH and entry and not connection.api_key:
            errors[CONF_API_KEY] = "key_needed"
        else:
            errors["base"] = _FORM_ERRORS.get(err.reason, err.reason)
    else:
        return connection
    return None


@asynccontextmanager
async def _committing(
    hass: HomeAssistant, connection: Connection, entry: ConfigEntry | None = None
) -> AsyncIterator[None]:
    """Let one flow at a time save. Another may have taken the address during the probe."""
    async with hass.data.setdefault(_COMMIT_LOCK, asyncio.Lock()):
        if entry is None or connection != _stored_connection(entry):
            _abort_if_duplicate(hass, connection, entry)
        yield


def _follow_addon(hass: HomeAssistant, uuid: str, offered: Connection) -> None:
    """Give the add-on's present address and key to its entry, and to those of its profiles."""
    entries = hass.config_entries
    for entry in entries.async_entries(DOMAIN, include_ignore=False):
        stored = _stored_connection(entry)
        if not stored or (entry.unique_id != uuid and stored.root_url != offered.root_url):
            continue
        if entry.source == SOURCE_HASSIO and not entries.async_entry_for_domain_unique_id(
            DOMAIN, uuid
        ):
            # An add-on that is restored from a backup may get a new id.
            entries.async_update_entry(entry, unique_id=uuid)
        moved = replace(stored, host=offered.host, port=offered.port, use_ssl=offered.use_ssl)
        if offered.fingerprint or not offered.use_ssl:
            verify = stored.verify_ssl or offered.use_ssl
            moved = replace(moved, verify_ssl=verify, fingerprint=offered.fingerprint)
        if moved.key_holder == offered.key_holder:
            moved = replace(moved, api_key=offered.api_key)
        if moved != stored:
            others = {key: value for key, value in entry.data.items() if key != CONF_FINGERPRINT}
            entries.async_update_entry(entry, data=others | moved.as_data())
            entries.async_schedule_reload(entry.entry_id)


def _abort_if_duplicate(
    hass: HomeAssistant, connection: Connection, entry: ConfigEntry | None
) -> None:
    for other in hass.config_entries.async_entries(DOMAIN, include_ignore=False):
        stored = None if other is entry else _stored_connection(other)
        if stored and stored.url == connection.url:
            raise AbortFlow("already_configured")


def _stored_connection(entry: ConfigEntry) -> Connection | None:
    with suppress(InvalidSettingError):
        return Connection.parse(migrate(entry.data, entry.options)[0])
    return None


def _fallback_errors(values: Mapping[str, Any]) -> dict[str, str]:
    if not values[CONF_ALWAYS_SPEAK_FALLBACK]:
        return {}
    needed = (CONF_FALLBACK_MEDIA_PLAYER, CONF_FALLBACK_TTS_ENGINE)
    return {key: "fallback_incomplete" for key in needed if not values[key]}
