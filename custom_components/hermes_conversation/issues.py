"""Raise and withdraw repair issues."""

from typing import TYPE_CHECKING

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.template import Template

from .const import DOMAIN
from .coordinator import HermesConfigEntry
from .options import Options

if TYPE_CHECKING:
    from homeassistant.components.assist_pipeline import Pipeline

BROKEN_PROMPT = "broken_prompt"
PREFERS_LOCAL = "prefers_local"
NOT_AN_ASSISTANT = "not_an_assistant"
CERTIFICATE = "certificate"


@callback
def async_check_prompt(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Check the prompt's syntax. Whether it renders shows in a turn, once all entities exist."""
    try:
        Template(Options.parse(entry.options).prompt, hass).ensure_valid()
    except TemplateError as err:
        async_report_prompt(hass, entry, err)
    else:
        async_report_prompt(hass, entry, None)


@callback
def async_report_prompt(
    hass: HomeAssistant, entry: HermesConfigEntry, error: TemplateError | None
) -> None:
    """Say that the prompt is broken, or that it no longer is."""
    if error is None:
        ir.async_delete_issue(hass, DOMAIN, _issue_id(BROKEN_PROMPT, entry))
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        _issue_id(BROKEN_PROMPT, entry),
        is_fixable=False,
        severity=ir.IssueSeverity.ERROR,
        translation_key=BROKEN_PROMPT,
        translation_placeholders={"title": entry.title, "error": str(error)},
    )


@callback
def async_check_certificate(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Offer to pin a certificate that is not checked, or that fails its check."""
    connection, refused = (
        entry.runtime_data.connection,
        entry.runtime_data.coordinator.data.untrusted,
    )
    if not refused and (connection.verify_ssl or not connection.use_ssl):
        ir.async_delete_issue(hass, DOMAIN, _issue_id(CERTIFICATE, entry))
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        _issue_id(CERTIFICATE, entry),
        data={"entry_id": entry.entry_id},
        is_fixable=True,
        severity=ir.IssueSeverity.ERROR if refused else ir.IssueSeverity.WARNING,
        translation_key="certificate_refused" if refused else "certificate_unchecked",
        translation_placeholders={"title": entry.title},
    )


@callback
def async_check_pipelines(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Offer to make Hestia an assistant's agent, and warn of one that would bypass it."""
    if "assist_pipeline" not in hass.config.components:
        return
    pipelines = async_pipelines_of(hass, entry.entry_id)
    names = ", ".join(sorted(each.name for each in pipelines if each.prefer_local_intents))
    for kind, holds in ((NOT_AN_ASSISTANT, not pipelines), (PREFERS_LOCAL, names)):
        if not (holds and entry.runtime_data.is_hestia):
            ir.async_delete_issue(hass, DOMAIN, _issue_id(kind, entry))
            continue
        ir.async_create_issue(
            hass,
            DOMAIN,
            _issue_id(kind, entry),
            data={"entry_id": entry.entry_id, "assistants": names},
            is_fixable=True,
            severity=ir.IssueSeverity.WARNING,
            translation_key=kind,
            translation_placeholders={"assistants": names, "title": entry.title},
        )


@callback
def async_agent_id(hass: HomeAssistant, entry_id: str) -> str:
    """Return how an assistant names the entry's agent."""
    registry = er.async_get(hass)
    return registry.async_get_entity_id(Platform.CONVERSATION, DOMAIN, entry_id) or entry_id


@callback
def async_pipelines_of(hass: HomeAssistant, entry_id: str) -> list["Pipeline"]:
    """Return the assistants whose agent the entry is."""
    # Its audio libraries need not be installed unless it is loaded.
    from homeassistant.components.assist_pipeline import async_get_pipelines

    names = (async_agent_id(hass, entry_id), entry_id)
    return [each for each in async_get_pipelines(hass) if each.conversation_engine in names]


@callback
def async_clear(hass: HomeAssistant, entry: HermesConfigEntry) -> None:
    """Withdraw every issue of an entry."""
    for kind in (BROKEN_PROMPT, CERTIFICATE, NOT_AN_ASSISTANT, PREFERS_LOCAL):
        ir.async_delete_issue(hass, DOMAIN, _issue_id(kind, entry))


def _issue_id(kind: str, entry: HermesConfigEntry) -> str:
    return f"{kind}_{entry.entry_id}"
