"""The parts of the manual that come from the code. `script/docs` rewrites them."""

import ast
import inspect
import re
from itertools import pairwise
from pathlib import Path

import click
from click.testing import CliRunner

from hestia.cli import main
from hestia.config.settings import SECTIONS, declared

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS_MARK = "<!-- script/docs writes the rest of this page from the commands. -->"
SETTINGS_MARK = "<!-- script/docs writes the rest of this page from the settings. -->"


def commands(command=main, words=()):
    """Yield every command, with the words that call it."""
    yield words, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), (*words, name))


def with_current_help(page):
    """Return a page with the help of every command after its mark."""
    if COMMANDS_MARK not in page:
        return page
    parts = [page.partition(COMMANDS_MARK)[0] + COMMANDS_MARK]
    for words, _ in commands():
        if len(words) < 2:
            parts.append(" ".join(["## hestia", *words]))
        text = CliRunner().invoke(main, [*words, "--help"], terminal_width=80).output
        text = re.sub(r"(\nOptions:\n(?=  -h, --help))?  -h, --help .*\n", "", text)
        parts.append(f"```text\n{text}```")
    return "\n\n".join(parts) + "\n"


def with_current_settings(page):
    """Return a page with a table of every setting after its mark."""
    if SETTINGS_MARK not in page:
        return page
    lines = [page.partition(SETTINGS_MARK)[0] + SETTINGS_MARK]
    for section, model in SECTIONS.items():
        title, _, remark = inspect.getdoc(model).splitlines()[0].partition(". ")
        lines += ["", f"## {title.rstrip('.')}", "", *([remark, ""] if remark else [])]
        lines += ["| In `config.yaml` | Variable | Default | Meaning |", "|---|---|---|---|"]
        notes = _docstrings(model)
        for setting in (each for each in declared() if each.section == section):
            default = model.model_fields[setting.name].get_default(call_default_factory=True)
            cells = (
                _code(setting.source.keys),
                _code(setting.source.env),
                _code(default if isinstance(default, tuple) else [_shown(default)]),
                " ".join(notes[setting.name].split()),
            )
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def _shown(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value:.12g}"
    return str(value) if value else None


def _code(items):
    return ", ".join(f"`{item}`" for item in items if item)


def _docstrings(model):
    body = ast.parse(inspect.getsource(model)).body[0].body
    return {
        field.target.id: note.value.value
        for field, note in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr)
    }


def current(page):
    return with_current_settings(with_current_help(page))


if __name__ == "__main__":
    for path in DOCS.rglob("*.md"):
        if (text := current(path.read_text())) != path.read_text():
            path.write_text(text)
