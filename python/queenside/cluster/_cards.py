"""Whether a count goes to the workers' cards. A worker's card is the first that it can see."""

from __future__ import annotations

import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from typing import TYPE_CHECKING, Any

from .. import _core
from .._arguments import Settings
from .._board import Board, as_puzzle
from .._jobs import job_of

if TYPE_CHECKING:
    from distributed import Client

# A cluster's cores count a smaller board before its cards are open.
_SMALLEST = 23


def suits_cards(puzzle: _core.Board) -> bool:
    return puzzle.is_empty() and puzzle.size() >= _SMALLEST


def have_a_card_each(client: Client) -> bool:
    """Whether there are workers, and each has a card of its own that is faster than its threads."""

    # A local function travels as code, so a worker without the package can answer.
    async def own_card(dask_worker: Any) -> str | None:
        import asyncio

        try:
            from queenside.cluster._worker import fast_card
        except ImportError:
            return None
        return await asyncio.to_thread(fast_card, dask_worker.state.nthreads)

    answers: Any = client.run(own_card, on_error="return")
    return 0 < len(answers) == len({card for card in answers.values() if isinstance(card, str)})


def local_cards(puzzle: Board, plan: int | None, ledger: str | None, device: str) -> list[int]:
    """The cards that the command would take. Another process asks, since a card may admit only one at a time."""
    if device == "cpu":
        return []
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_cards_for, puzzle, plan, ledger, device).result()


def _cards_for(puzzle: Board, plan: int | None, ledger: str | None, device: str) -> list[int]:
    return job_of(as_puzzle(puzzle), plan, ledger, Settings(device=device)).cards(Settings(device=device))


def seeing_only(card: int) -> dict[str, str]:
    """The environment of a process that sees just this one of the cards that this process sees."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    return {"CUDA_VISIBLE_DEVICES": visible.split(",")[card] if visible else str(card)}
