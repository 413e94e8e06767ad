"""The graphics cards of this machine."""

from typing import NamedTuple

from . import _core


class Card(NamedTuple):
    """An NVIDIA card."""

    number: int
    """As in `device="cuda:0"`."""
    name: str
    uuid: str
    memory_bytes: int
    capability: tuple[int, int]
    threads: float | None
    """How many threads of this processor were as fast in a short test; None if the card is not used."""
    not_used_because: str | None


def devices() -> list[Card]:
    """The NVIDIA cards, each of which first proves itself. With no driver there are none; `queens devices` says why."""
    return [Card(*card) for card in _core.devices(False)]


def first_card() -> Card | None:
    """It leaves the others unopened."""
    return next((Card(*card) for card in _core.devices(True)), None)
