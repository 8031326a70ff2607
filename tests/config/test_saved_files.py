"""Files as people save them are read rightly, and an edit loses nothing of them."""

import pytest

from hestia.config import load_settings
from hestia.config.edit import set_keys, with_api_key
from hestia.errors import ConfigError
from tests.support.hestia import running

ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


def test_quotes_that_an_editor_curled_or_docker_kept(hestia_home):
    (hestia_home / "config.yaml").write_text(
        "home:\n  pin: “0123”\n  denylist: “lock.*”, ‘a.b’\nwake:\n  user_name: '“Al”'\n"
    )
    (hestia_home / ".env").write_text("HESTIA_MODEL=‘llama’\n\ufeffHASS_VERIFY_SSL=\tFALSE \n")

    settings = load_settings(hestia_home, environ={"HASS_TOKEN": '"token"'})

    home = settings.home
    assert (home.pin, home.denylist, home.token) == ("0123", ("lock.*", "a.b"), "token")
    assert (settings.model.name, home.verify_ssl) == ("llama", False)
    assert settings.wake.user_name == "“Al”"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("\ttoken: planted", "a tab"),
        ("  token:planted", "space after the colon"),
        ("  token: 'planted", "quote is not closed"),
        ("  token: *planted", "needs quotes"),
        ("  token: @planted", "needs quotes"),
        ('  token: "\\planted"', "single quotes"),
        ("  token: !secret planted", "in place of !secret"),
        ("  token: planted\x00", "control character"),
        ("    token: planted", "indented too far"),
        (" token: planted", "indentation"),
        ("  token:\xa0planted", "no-break space"),
        ("  base_url: http://me:planted@127.0.0.1", "cannot hold a name or a password"),
        ("  api_key: Bearer planted", "leave out the word Bearer"),
    ],
)
def test_an_error_names_the_line_and_the_cause_but_not_the_value(hestia_home, line, cause):
    (hestia_home / "config.yaml").write_text(f"model:\n  default: m\n{line}\n\nother: 1\n")

    with pytest.raises(ConfigError, match=f"line 3.*{cause}") as error:
        load_settings()

    assert "planted" not in f"{error.value} {error.value.__cause__}"


@pytest.mark.parametrize("lines", ["|\n    curl\n    rm -rf", "\n  - curl\n  - # wget\n  - rm -rf"])
def test_a_list_as_a_block_of_lines_or_with_an_item_left_empty(hestia_home, lines):
    (hestia_home / "config.yaml").write_text(f"sandbox:\n  block: {lines}\n")

    assert load_settings().tools.block == ("curl", "rm -rf")


def test_removing_a_key_keeps_the_comments_round_it(hestia_home):
    config = hestia_home / "config.yaml"
    config.write_text(
        "model:\n  default: m\n  api_key: 'old #key'  # from the site\n\n"
        "# The doors\nhome:\n  pin: 0123\n  exposed_only: Yes\n"
    )

    set_keys(hestia_home, {"model.api_key": None})

    assert config.read_text() == (
        "model:\n  default: m\n# from the site\n# The doors\n"
        "home:\n  pin: 0123\n  exposed_only: Yes\n"
    )


def test_an_edit_does_not_reach_through_an_alias(hestia_home):
    (hestia_home / "config.yaml").write_text("spare: &same {default: old}\nmodel: *same\n")

    set_keys(hestia_home, {"model.default": "new"})

    assert load_settings().sources.tree == {
        "spare": {"default": "old"},
        "model": {"default": "new"},
    }


@pytest.mark.parametrize("value", ["TRUE", "No", "0089", "0000", "1.50", "22:00", "~", "[a,b]"])
def test_an_edit_changes_no_other_value(hestia_home, value):
    (hestia_home / "config.yaml").write_text(f"other: {value}\n")
    before = str(load_settings().sources.tree["other"])

    set_keys(hestia_home, {"model.default": "m"})

    assert str(load_settings().sources.tree["other"]).lower() == before.lower()


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_edits_keep_what_windows_saved(hestia_home, encoding):
    texts = {
        "config.yaml": "# Küche\nhome:\n  pin: 0123\n",
        ".env": "# Küche\nexport HASS_TOKEN = 'token'\n",
    }
    for name, text in texts.items():
        (hestia_home / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))

    set_keys(hestia_home, {"model.default": "m"})
    key = with_api_key(load_settings()).api.key

    added = ("model:\n  default: m\n", f"API_SERVER_KEY={key}\n")
    for (name, text), more in zip(texts.items(), added, strict=True):
        assert (hestia_home / name).read_text() == text + more


@pytest.mark.parametrize("encoding", ENCODINGS)
async def test_the_persona_and_memory_reach_the_model(hestia_home, model, encoding):
    (hestia_home / "memories").mkdir()
    (hestia_home / "SOUL.md").write_bytes("Sei höflich.\r\nImmer.\r\n".encode(encoding))
    (hestia_home / "memories/MEMORY.md").write_bytes("Küche\r\n § \r\nBad".encode(encoding))
    model.say("Gut.")

    async with running(hestia_home, model.environ) as talk:
        await talk("Tell a joke")

    system = model.requests[0]["messages"][0]["content"]
    assert system.startswith("Sei höflich.\nImmer.\n\n")
    assert "Küche\n" in system


async def test_a_long_persona_is_sent_whole(hestia_home, model):
    (hestia_home / "SOUL.md").write_text("Be kind. " * 3000 + "Never tell the safe's code.")
    model.say("Fine.")

    async with running(hestia_home, model.environ) as talk:
        await talk("Tell a joke")

    assert "Never tell the safe's code." in model.requests[0]["messages"][0]["content"]


async def test_a_persona_that_is_too_long_for_the_model_is_named(hestia_home, model):
    (hestia_home / "SOUL.md").write_text("Be kind. " * 3000)
    for _ in range(3):
        model.fail(400, "the request exceeds the available context size")

    async with running(hestia_home, model.environ) as talk:
        assert "SOUL.md" in (await talk("Tell a joke")).error
