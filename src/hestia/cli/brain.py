"""`hestia brain`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hestia.cli.shared.options import json_option, profile_option
from hestia.cli.shared.running import show

if TYPE_CHECKING:
    from hestia.brain import Part, Target

_PATH = click.Path(path_type=Path)
_PARTS = "persona memory profile skills skill-files mcp channels jobs watches routines"

_root_option = click.option(
    "--root", type=_PATH, metavar="DIR", help="The home directory, if not the target's own."
)
_key_option = click.option(
    "--key", type=_PATH, metavar="FILE", help="Sign with this key, and not with this home's."
)


def _home_options(command: Any) -> Any:
    target = click.option(
        "--target",
        type=click.Choice(["hestia", "hermes"], case_sensitive=False),
        default="hestia",
        help="The kind of home (hestia).",
    )
    return target(_root_option(profile_option(command)))


def _install_options(command: Any) -> Any:
    options = (
        click.argument("file", type=_PATH),
        _home_options,
        click.option("--cred", multiple=True, metavar="REF=VALUE", help="Give a credential."),
        click.option("--allow-unsigned", is_flag=True, help="Accept a bundle with no signature."),
        click.option(
            "--owner",
            metavar="WHO",
            help="Whose its personal facts are: household, or like telegram:12345.",
        ),
        click.option("-y", "--yes", is_flag=True, help="Ask nothing."),
        json_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.group()
def brain() -> None:
    """Move a persona, memory, skills and routines as one signed file."""


@brain.command()
@_install_options
def plan(
    file: Path,
    target: "Target",
    root: Path | None,
    allow_unsigned: bool,
    owner: str | None,
    as_json: bool,
    **_: object,
) -> None:
    """Show what installing a bundle would do. It takes the options of install."""
    from hestia import brain as api
    from hestia.cli.shared import brain_homes, brain_output

    root = brain_homes.prepare(target, root)
    planned = api.plan(
        api.read_bundle(file), target, root, allow_unsigned=allow_unsigned, owner=owner
    )
    if as_json:
        brain_output.print_json(planned.to_json())
    else:
        brain_output.show_plan(planned)


@brain.command()
@_install_options
def install(
    file: Path,
    target: "Target",
    root: Path | None,
    cred: tuple[str, ...],
    allow_unsigned: bool,
    owner: str | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Show the plan, ask, and install a bundle."""
    from hestia import brain as api
    from hestia.cli.shared import brain_homes, brain_output

    root = brain_homes.prepare(target, root)
    planned = api.plan(
        api.read_bundle(file), target, root, allow_unsigned=allow_unsigned, owner=owner
    )
    values = brain_homes.given_credentials(planned, cred)
    if as_json and yes:
        for warning in planned.warnings:
            show(f"Warning: {warning}", err=True)
    else:
        brain_output.show_plan(planned, err=as_json)
    if not yes:
        values |= brain_homes.approve(planned, values)
    result = api.install(planned, values)
    missing, problem = brain_homes.entities_after(planned)
    if as_json:
        extra = {"missingEntities": brain_output.missing_json(missing), "entityCheckError": problem}
        brain_output.print_json(planned.to_json() | result.to_json() | extra)
    else:
        brain_output.show_installation(planned, result, missing, problem)


@brain.command()
@_home_options
@click.option("--force", is_flag=True, help="Set aside files that were edited since.")
def rollback(target: "Target", root: Path | None, force: bool) -> None:
    """Undo the last install."""
    from hestia import brain as api
    from hestia.cli.shared import brain_homes, brain_output

    # If the last install was cut short, that is the one to undo.
    restoration = api.rollback(target, brain_homes.choose(target, root), force=force)
    brain_output.show_restoration(restoration, "Rolled back")


@brain.command()
@click.argument("file", type=_PATH)
@_home_options
@click.option("--personal", is_flag=True, help="Include private facts, and who gets what.")
@click.option(
    "--without",
    type=click.Choice(_PARTS.split()),
    multiple=True,
    metavar="PART",
    help=f"Leave out one of: {', '.join(_PARTS.split())}.",
)
@click.option("--name", help="For the manifest, like my-brain.")
@click.option("--version", help="For the manifest (0.1.0).")
@click.option("--author", help="For the manifest.")
@click.option("--license", help="For the manifest (all rights reserved).")
@_key_option
@click.option("--unsigned", is_flag=True, help="Do not sign it.")
@json_option
def export(
    file: Path,
    target: "Target",
    root: Path | None,
    personal: bool,
    without: "tuple[Part, ...]",
    key: Path | None,
    unsigned: bool,
    as_json: bool,
    **manifest: str | None,
) -> None:
    """Write a home's brain to FILE, signed, and list what is left out."""
    from hestia import brain as api
    from hestia.cli.shared import brain_homes, brain_output

    root = brain_homes.prepare(target, root)
    brain_homes.refuse_to_replace(file)
    fields = {name: value for name, value in manifest.items() if value is not None}
    result = api.export(target, root, personal=personal, without=without, **fields)
    bundle = result.bundle
    if not unsigned:
        signer = brain_homes.signing_key(key, brain_homes.exporting_home(target, root))
        bundle = api.sign(bundle, signer)
    api.write_bundle(bundle, file)
    brain_output.show_export(file, bundle, result.left_out, as_json=as_json)


@brain.command()
@click.argument("file", type=_PATH)
@json_option
@profile_option
def verify(file: Path, as_json: bool) -> None:
    """Check a bundle's signature. The exit code is 0 only if it is valid."""
    from hestia import brain as api
    from hestia.cli.shared import brain_homes, brain_output

    brain_homes.prepare_defaults()
    result = api.verify(api.read_bundle(file))
    if as_json:
        brain_output.print_json(result.to_json())
    if not result.valid:
        fix = "Get a fresh copy" if result.signed else "Ask its author to sign it"
        raise api.SignatureError(f"{file} does not verify: {result.reason}. {fix}.")
    if not as_json:
        show(f"{file} is signed by {result.fingerprint}.\nDigest: {result.digest}")


@brain.command()
@click.argument("file", type=_PATH)
@profile_option
def validate(file: Path) -> None:
    """Check a bundle or a folder for faults and secrets."""
    from hestia import brain as api
    from hestia.cli.shared import brain_homes

    brain_homes.prepare_defaults()
    bundle = api.read_bundle(file)
    api.validate(bundle)
    show(f"{file} is in the format.\nDigest: {bundle.digest}")


@brain.command()
@click.argument("folder", type=_PATH)
@click.option("-o", "--out", type=_PATH, metavar="FILE", help="Write this (FOLDER.uniqent).")
@profile_option
def pack(folder: Path, out: Path | None) -> None:
    """Pack a folder. The same files always give the same bytes."""
    from hestia import brain as api
    from hestia.cli.shared import brain_homes, brain_output

    brain_homes.prepare_defaults()
    out = out or Path(f"{folder.resolve()}.uniqent")
    if out.resolve().is_relative_to(folder.resolve()):
        raise api.BrainError(f"{out} would be inside what it packs. Choose another --out.")
    brain_homes.refuse_to_replace(out)
    bundle = api.read_bundle(folder)
    api.validate(bundle)
    if (signature := api.verify(bundle)).signed and not signature.valid:
        raise api.SignatureError(f"{folder}: {signature.reason}. Delete its signature.json.")
    api.write_bundle(bundle, out)
    brain_output.show_written(out, bundle)


@brain.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@_key_option
@click.option(
    "-o", "--out", type=_PATH, metavar="FILE", help="Write this, and leave FILE as it is."
)
@profile_option
def sign(file: Path, key: Path | None, out: Path | None) -> None:
    """Sign a bundle, in place of any valid signature that it has."""
    from hestia import brain as api
    from hestia.brain.signing import require_trust
    from hestia.cli.shared import brain_homes, brain_output

    brain_homes.prepare_defaults()
    bundle = api.read_bundle(file)
    require_trust(bundle, allow_unsigned=True)
    brain_homes.refuse_to_replace(out or file)
    signed = api.sign(bundle, brain_homes.signing_key(key))
    api.write_bundle(signed, out or file)
    brain_output.show_written(out or file, signed)


@brain.command()
@click.argument("file", type=_PATH, required=False)
@profile_option
def keygen(file: Path | None) -> None:
    """Make a signing key: in FILE, or else this home's own."""
    from hestia.cli.shared import brain_homes

    brain_homes.prepare_defaults()
    brain_homes.make_key(file or brain_homes.own_key(), err=False)


@brain.command()
@_home_options
@json_option
def detect(target: "Target", root: Path | None, as_json: bool) -> None:
    """Say where a home is. The exit code is 0 only if it has been set up."""
    from hestia import brain as api
    from hestia.cli.shared import brain_homes, brain_output

    home = api.detect(target, brain_homes.prepare(target, root))
    if as_json:
        brain_output.print_json({"present": home.present, "configRoot": str(home.root)})
    else:
        article = "a" if home.present else "no"
        show(f"There is {article} {target.capitalize()} home at {home.root}.")
    raise SystemExit(not home.present)


@brain.command()
@_root_option
@profile_option
@json_option
def check(root: Path | None, as_json: bool) -> None:
    """Name the entities that watches and jobs cannot find."""
    from hestia.cli.shared import brain_homes, brain_output

    missing = brain_homes.missing_entities(brain_homes.prepare("hestia", root))
    if as_json:
        brain_output.print_json(brain_output.missing_json(missing))
    elif missing:
        brain_output.show_missing(missing)
    else:
        show("Watches and jobs find every entity that they name.")
    raise SystemExit(bool(missing))
