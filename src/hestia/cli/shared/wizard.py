"""The questions, tests and saving behind `hestia setup`."""

import asyncio
import logging
import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import click
from pydantic import ValidationError

from hestia.cli.shared.checks import check_home, check_shadows
from hestia.cli.shared.findings import Finding, Level
from hestia.cli.shared.models import check_models
from hestia.config import load_settings
from hestia.config.edit import set_keys, set_variables, with_api_key
from hestia.config.fields import Section
from hestia.config.home import HomeSettings
from hestia.config.model import LOCAL, MAIN, NIM, ModelSettings
from hestia.config.profiles import ROOT_PROFILE, profile_directory, root_directory
from hestia.config.settings import declared
from hestia.config.sources import Sources
from hestia.errors import ConfigError, reworded
from hestia.logs import start_logging
from hestia.models.catalog import Catalog
from hestia.models.local import RECOMMENDED_FILE

S = TypeVar("S", bound=Section)

NO_MODEL = "none"
# What goes to config.yaml. The rest, which has every secret, goes to .env.
_IN_CONFIG_FILE = ("model.base_url", "model.default", "model.local.default", "model.local.tools")
# An address copied from the browser ends in a page of Home Assistant's frontend.
_PAGE = re.compile(
    r"(?<=[^/:])/(lovelace|home/overview|dashboard-[\w-]+|profile|config|developer-tools)([/?#].*)?$"
)
_WORDS = {"url": "address", "token": "token", "key": "key", "nim_key": "key"}


@dataclass(frozen=True, slots=True)
class Answers:
    """The command's options. None leaves a setting as it is."""

    url: str | None
    token: str | None
    model_url: str | None
    model: str | None
    model_key: str | None
    nvidia_key: str | None
    local_model: str | None


class Wizard:
    """Gathers one profile's settings, and saves only what has passed its test."""

    def __init__(self, profile: str, *, check: bool) -> None:
        self._profile = profile
        self._check = check
        self._directory = profile_directory(root_directory(), profile)
        self._files = Sources.read(self._directory, {})
        self._log = start_logging(logging.ERROR, ())
        self._home = self._current("home", HomeSettings)
        self._model = self._current("model", ModelSettings)
        # After a failure, Enter repeats what was typed. The old address must not get the secret.
        self._typed_home = self._home.url
        self._typed_model = self._model.url or NO_MODEL

    def take(self, answers: Answers) -> None:
        """Test the given values, and save all of them or none."""
        home = None
        changed: list[str] = []
        if answers.url is not None or answers.token is not None:
            home = self._try_home(answers.url, _or_stdin(answers.token))
        if (answers.model_url, answers.model, answers.model_key) != (None, None, None):
            key = _or_stdin(answers.model_key)
            self._model = self._try_model(answers.model_url, answers.model, key)
            changed += ("url", "name", "key")
        if (key := _or_stdin(answers.nvidia_key)) is not None:
            self._model = self._try_nvidia(key)
            changed.append("nim_key")
        if answers.local_model is not None:
            self._model = self._try_local(answers.local_model)
            changed += ("local_model", "local_tools")
        if home:
            self._save("home", home, ("url", "token"))
        self._save("model", self._model, changed)

    def interview(self) -> None:
        """Ask for each part until it works, and save it."""
        self._save("home", _until_it_works(self._ask_home), ("url", "token"))
        self._model = _until_it_works(self._ask_model)
        self._save("model", self._model, ("url", "name", "key"))
        if (model := _until_it_works(self._ask_nvidia)) is not self._model:
            self._save("model", model, ("nim_key",))

    def finish(self) -> None:
        """Say what was saved, and what would keep it from taking effect."""
        settings = with_api_key(load_settings(profile=self._profile))
        for finding in check_shadows(settings):
            finding.show()
        if len(chain := Catalog(settings.model).chain) > 1:
            click.echo(f"The models are tried in this order: {', '.join(c.label for c in chain)}.")
        command = "hestia" if self._profile == ROOT_PROFILE else f"hestia -p {self._profile}"
        click.echo(f"Saved in {self._directory}. Run `{command}` to chat, or `hestia serve`.")

    def _ask_home(self) -> HomeSettings:
        url = self._typed_home = _prompt("Home Assistant's address", self._typed_home)
        click.echo("Make a token there: your profile > Security > Long-lived access tokens.")
        hint = " (Enter keeps the current one)" if self._home.token else ""
        return self._try_home(url, _prompt(f"Token{hint}", secret=True) or None)

    def _ask_model(self) -> ModelSettings:
        click.echo("A model is optional. Any OpenAI-compatible server will do, such as Ollama.")
        question = f"Its address, like http://localhost:11434/v1, or {NO_MODEL}"
        url = self._typed_model = _prompt(question, self._typed_model)
        if url.lower() in (NO_MODEL, "no", "n", "skip"):
            return self._try_model(NO_MODEL, None, None)
        name = _prompt("The model's name", self._model.name or "")
        hint = "Enter keeps the current one" if self._keeps_key(url) else "Enter for none"
        return self._try_model(url, name, _prompt(f"API key ({hint})", secret=True) or None)

    def _ask_nvidia(self) -> ModelSettings:
        click.echo("NVIDIA's cloud has free models, with a key from https://build.nvidia.com.")
        hint = "Enter keeps the current one" if self._model.nim_key else "Enter for none"
        key = _prompt(f"NVIDIA key ({hint})", secret=True)
        return self._try_nvidia(key) if key else self._model

    def _try_home(self, url: str | None, token: str | None) -> HomeSettings:
        url = url and _PAGE.sub("", url.strip())
        home = _changed(self._home, "Home Assistant's", url=url, token=token)
        if home.token is None:
            raise ConfigError("Home Assistant needs a token. Paste one, or give --token.")
        self._log.hide([home.token])
        if self._check:
            _report(asyncio.run(check_home(home)))
        return home

    def _try_model(self, url: str | None, name: str | None, key: str | None) -> ModelSettings:
        if url is not None and url.lower() in ("", NO_MODEL):
            return self._model.model_copy(update=dict.fromkeys(("url", "name", "key")))
        base = self._model
        if url is not None and not self._keeps_key(url):
            base = base.model_copy(update={"key": None})
        model = _changed(base, "The model's", url=url, name=name, key=key)
        if model.url is None:
            raise ConfigError("The model needs an address. Give --model-url.")
        return self._tested(model, MAIN)

    def _try_nvidia(self, key: str) -> ModelSettings:
        if key.strip().lower() in ("", NO_MODEL):
            return self._model.model_copy(update={"nim_key": None})
        model = _changed(self._model, "NVIDIA's", nim_key=key)
        # By itself, and on the default chain: no other key or model may pass the test for it.
        self._tested(model.model_copy(update={"nim_keys": (), "chain": ()}), NIM)
        return model

    def _try_local(self, name: str) -> ModelSettings:
        if name.strip().lower() in ("", NO_MODEL):
            return self._model.model_copy(update={"local_model": None})
        model = _changed(self._model, "The local model's", local_model=name)
        if model.local_model == RECOMMENDED_FILE:
            model = model.model_copy(update={"local_tools": True})
        self._tested(model.model_copy(update={"chain": ()}), LOCAL)
        return model

    def _tested(self, model: ModelSettings, endpoint: str) -> ModelSettings:
        self._log.hide(model.secrets())
        if self._check:
            _report(asyncio.run(check_models(model, only=endpoint)))
        return model

    def _keeps_key(self, url: str) -> bool:
        """Return whether there is a key for this endpoint. Another's must not be sent to it."""
        return self._model.key is not None and self._model.url in (None, url.rstrip("/"))

    def _current(self, section: str, kind: type[S]) -> S:
        """Return a section as it is set now, less any wrong value: this is how one is mended."""
        sources = Sources.read(self._directory, os.environ if self._profile == ROOT_PROFILE else {})
        values = {
            setting.name: found[0].value
            for setting in declared()
            if setting.section == section and (found := setting.find(sources))
        }
        try:
            return kind.model_validate(values)
        except ValidationError as err:
            if not all(error["loc"] for error in err.errors()):
                raise ConfigError(f"{reworded(err.errors()[0]['msg'])}.") from None
            wrong = {error["loc"][0] for error in err.errors()}
            return kind.model_validate({k: v for k, v in values.items() if k not in wrong})

    def _save(self, section: str, values: Section, names: Sequence[str]) -> None:
        """Write each value to its own file, and leave no other in the files to override it."""
        variables: dict[str, str] = {}
        keys: dict[str, str | None] = {}
        for setting in declared():
            if setting.section != section or setting.name not in names:
                continue
            value, key, variable = (
                getattr(values, setting.name),
                setting.source.key,
                setting.source.env[0],
            )
            value = str(value).lower() if isinstance(value, bool) and value else value or None
            in_config = key in _IN_CONFIG_FILE
            variables |= {name: "" for name in setting.source.env if self._files.variable(name)}
            if variable in variables or (value and not in_config):
                variables[variable] = value or ""
            if key and (self._files.key(key) or (value and in_config)):
                keys[key] = None if setting.secret else value
        if variables:
            set_variables(self._directory, variables)
        if keys and section == "model":
            # `model: NAME` is about to become a section, in which the name needs a key.
            short = [found.value for found in self._files.key("model")]
            if short and isinstance(short[0], str):
                keys.setdefault("model.default", short[0])
        if keys:
            set_keys(self._directory, keys)
        self._files = Sources.read(self._directory, {})


def _changed(settings: S, whose: str, **changes: str | None) -> S:
    values: dict[str, Any] = {k: v.strip() or None for k, v in changes.items() if v is not None}
    given = {name: getattr(settings, name) for name in settings.model_fields_set - {"short_name"}}
    try:
        return settings.model_validate(given | values)
    except ValidationError as err:
        error = err.errors()[0]
        problem = "it is empty" if error["input"] is None else reworded(error["msg"])
        # Pydantic's own error quotes the value, which may be a secret.
        raise ConfigError(f"{whose} {_WORDS[str(error['loc'][0])]}: {problem}.") from None


def _report(findings: Sequence[Finding]) -> None:
    for finding in findings:
        if finding.level is Level.FAIL:
            # Here the address was typed, and nobody has met the variable yet.
            text = finding.text.replace("Check HASS_URL", "Check the address and its port")
            raise ConfigError(text.replace("HASS_URL", "the address"))
        finding.show()


def _until_it_works(ask: Callable[[], S]) -> S:
    while True:
        try:
            return ask()
        except ConfigError as err:
            if not sys.stdin.isatty():
                raise
            Finding(Level.FAIL, str(err)).show()


def _prompt(question: str, default: str = "", *, secret: bool = False) -> str:
    at_terminal = sys.stdin.isatty()
    try:
        answer = click.prompt(
            question, default, hide_input=secret and at_terminal, show_default=bool(default)
        )
    except click.Abort:
        if at_terminal:
            raise
        raise ConfigError(
            "The input ended. Run this in a terminal, or give --url and --token."
        ) from None
    return str(answer).strip()


def _or_stdin(value: str | None) -> str | None:
    return sys.stdin.readline() if value == "-" else value
