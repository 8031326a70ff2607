"""Meanings about what is remembered."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Remember:
    """Keep a fact."""

    text: str
    for_all: bool = False
    mine: bool = False
    """Whether it speaks of the speaker."""


@dataclass(frozen=True, slots=True)
class Forget:
    """Remove the one fact, or `every` fact, with some words. With none, the one just told."""

    about: str = ""
    every: bool = False
    mine: bool = False
    sure: bool = False
    """Whether it can mean nothing else, even if no fact fits."""
    whose: str = ""
    """The person whose private facts are to go."""


@dataclass(frozen=True, slots=True)
class Recall:
    """Ask what is remembered."""

    about: str = ""
    mine: bool = False
    loose: bool = False
    """Whether it may as well be about the world, or the conversation."""
    asked: bool = False
    """Whether it is a plain question, which only a fact about that very thing answers."""
