"""What the `hestia brain` commands share: the home, its key, and the questions of an install."""

import logging
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from hestia import brain
from hestia.brain.connections import variable_name
from hestia.brain.homes import Folder
from hestia.brain.installing import CREDENTIAL_PREFIX
from hestia.cli.shared.brain_output import show_restoration, spelt_out
from hestia.cli.shared.options import chosen_profile
from hestia.cli.shared.running import show
from hestia.config.profiles import BRAIN_FOLDER, profile_directory
from hestia.errors import HestiaError
from hestia.logs import start_logging


def choose(target: brain.Target, root: Path | None) -> Path:
    """Return the home directory that the options name."""
    return profile_directory(brain.detect(target, root).root, chosen_profile())


def prepare(target: brain.Target, root: Path | None) -> Path:
    """Return the home directory, after undoing any install there that was cut short."""
    root = choose(target, root)
    _recover(target, root)
    return root


def prepare_defaults() -> None:
    """Do that for the usual homes, in a command that names none."""
    prepare("hestia", None)
    _recover("hermes", None)


def _recover(target: brain.Target, root: Path | None) -> None:
    if restoration := brain.recover(target, root):
        show_restoration(restoration, "Undid the unfinished install of", err=True)


def own_key(home: Path | None = None) -> Path:
    """Return the file of the key with which a Hestia signs, by default the chosen one."""
    return Folder(home or choose("hestia", None)).locate(f"{BRAIN_FOLDER}/key.json")


def exporting_home(target: brain.Target, root: Path) -> Path:
    """Return the Hestia home whose key signs an export. Another home never gains a key."""
    if target == "hestia" and own_key(root).exists():
        return root
    # A profile of Hermes need not be one of Hestia's.
    usual = brain.detect("hestia").root
    return root if target == "hestia" and root.is_relative_to(usual) else usual


def make_key(path: Path, *, err: bool) -> None:
    """Write a new key, and say how to recognise it."""
    key = brain.Key.generate()
    key.save(path)
    show(f"Made the signing key {path}. Keep it private.", err=err)
    show(f"Public key: {key.public_key}\nFingerprint: {key.fingerprint}", err=err)


def signing_key(path: Path | None, home: Path | None = None) -> brain.Key:
    """Return the key in a file, or a Hestia's own, which is made on first use."""
    file = path or own_key(home)
    if path is None and not file.exists():
        make_key(file, err=True)
    return brain.Key.load(file)


def refuse_to_replace(path: Path) -> None:
    """Keep a slip of the hand from writing a bundle over some other kind of file."""
    try:
        if path.is_file() and path.stat().st_size:
            brain.read_bundle(path)
    except OSError as err:
        raise brain.BrainError(f"Cannot use {path}: {err.strerror}. Check that path.") from err
    except brain.BundleError as err:
        raise brain.BrainError(f"{path} exists and is not a bundle. Choose another name.") from err


def given_credentials(plan: brain.Plan, pairs: Sequence[str]) -> dict[str, str]:
    """Return the credentials on the command line, and then those in the environment."""
    if not all("=" in pair for pair in pairs):
        raise brain.CredentialError("A --cred has no `=`. Write it as --cred REF=VALUE.")
    given = dict(pair.split("=", 1) for pair in pairs)
    values = {}
    for need in plan.credentials:
        names = (CREDENTIAL_PREFIX + name for name in (need.ref.upper(), variable_name(need.ref)))
        found = (given.pop(need.ref, None), *map(os.environ.get, names))
        if value := next(filter(None, found), None):
            values[need.ref] = value
    if given:
        # The names are not shown, because a secret may stand where a name should.
        refs = ", ".join(need.ref for need in plan.credentials) or "none"
        show(f"Warning: a --cred is not used. This bundle takes: {spelt_out(refs)}.", err=True)
    return values


def approve(plan: brain.Plan, values: Mapping[str, str]) -> dict[str, str]:
    """Ask whether to go on, and then for each credential that is missing."""
    wanted = [need for need in plan.credentials if need.ref not in values and not need.stored]
    answers = {}
    try:
        if not click.confirm("\nInstall this?", err=True):
            raise brain.BrainError("Nothing was installed.")
        for need in wanted:
            note = "" if need.required else ", or Enter to go without"
            answers[need.ref] = _ask_secret(spelt_out(f"{need.label} ({need.ref}){note}"))
    except click.Abort:
        show("", err=True)
        raise brain.BrainError(
            "There was no answer, so nothing was installed. In a script, pass --yes and --cred."
        ) from None
    return answers


def _ask_secret(question: str) -> str:
    hidden = sys.stdin.isatty()
    answer: str = click.prompt(question, "", hide_input=hidden, show_default=False, err=True)
    return answer.strip()


def missing_entities(root: Path) -> list[brain.MissingEntity]:
    """Ask Home Assistant, and leave it to the error to say why it did not answer."""
    start_logging(logging.ERROR, ())
    return brain.missing_entities(root)


def entities_after(plan: brain.Plan) -> tuple[list[brain.MissingEntity], str | None]:
    """Return what newly installed routines cannot find, or why that is not known."""
    try:
        return missing_entities(plan.root) if plan.jobs or plan.watches else [], None
    except HestiaError as err:
        return [], str(err)
