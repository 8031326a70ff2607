"""A server gets ready for the next sentence while nobody is speaking."""

from hestia.reflex import reflex


async def test_the_first_command_finds_the_names_indexed(household, monkeypatch):
    talk = await household()
    await talk.clock.wait(1)
    monkeypatch.delattr(reflex, "Index")

    await talk("turn on the kitchen lights")

    assert talk.home.state("light.kitchen_ceiling") == "on"
