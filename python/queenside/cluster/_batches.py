"""Cuts the missing units into batches that are worth a task each."""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

# A shorter task is mostly overhead.
_SHORTEST_SECONDS = 0.05

# The tasks a second that a scheduler takes in its stride.
_TASKS_A_SECOND = 100

# A task on a card first takes its memory, and ends with one stream idle.
_CARD_SECONDS = 10

# A task's units come back together, so this is what a worker that dies may lose.
_LONGEST_SECONDS = 300

_MOST_UNITS = 2000


class Batch(NamedTuple):
    units: list[int]
    cost: float
    attempt: int = 1


class Batches:
    """Neighbouring units stay together, because they share their lists."""

    def __init__(self, missing: list[int], costs: list[float], end_of: Callable[[int], int], on_cards: bool) -> None:
        """`end_of` gives the end of the units that are counted together with a unit. `missing` keeps those together."""
        self._end_of = end_of
        self._on_cards = on_cards
        self._seconds = _CARD_SECONDS if on_cards else 1
        self._units = deque(missing)
        self._costs = costs
        self._again: deque[Batch] = deque()
        self._cost_left = sum(costs[unit] for unit in missing)
        self._timed_cost = self._timed_seconds = 0.0

    def __bool__(self) -> bool:
        return bool(self._units or self._again)

    def take(self, threads: int) -> Batch:
        if self._again:
            return self._again.popleft()
        units: list[int] = []
        cost = 0.0
        wanted = self._wanted_cost(threads)
        longest = self._longest_cost(threads)
        end = self._end_of(self._units[0])
        while self._units:
            unit = self._units[0]
            is_counted_apart = bool(units) and not units[-1] < unit < end
            if units and cost + self._costs[unit] > (wanted if is_counted_apart else longest):
                break
            if is_counted_apart:
                if len(units) >= _MOST_UNITS:
                    break
                end = self._end_of(unit)
            units.append(self._units.popleft())
            cost += self._costs[units[-1]]
        self._cost_left -= cost
        return Batch(units, cost)

    def put_back(self, batch: Batch) -> None:
        self._again.append(batch._replace(attempt=batch.attempt + 1))

    def learn(self, batch: Batch, seconds: float) -> None:
        # Older timings fade, since the pace differs along the plan.
        self._timed_cost = 0.9 * self._timed_cost + batch.cost
        self._timed_seconds = 0.9 * self._timed_seconds + seconds

    def cost_of(self, seconds: float) -> float:
        """What one thread gets through in this time; 0 until a batch has been timed."""
        return seconds * self._timed_cost / self._timed_seconds if self._timed_seconds else 0.0

    def _longest_cost(self, threads: int) -> float:
        """Past this, even units that are counted together are parted."""
        if self._on_cards:
            return self.cost_of(_LONGEST_SECONDS) or math.inf
        # A cost is roughly the seconds of a thread. Towards the end, every thread should still get some units.
        return min(self.cost_of(_LONGEST_SECONDS) or _LONGEST_SECONDS, self._cost_left / max(threads, 1))

    def _wanted_cost(self, threads: int) -> float:
        if self._timed_seconds == 0:
            return 0
        cost_a_second = self.cost_of(1)
        # Batches shrink towards the end, so that no thread waits long for the last.
        seconds = min(
            max(self._seconds, threads / _TASKS_A_SECOND), self._cost_left / cost_a_second / (4 * max(threads, 1))
        )
        # A few quick units say little, so a batch grows only with what has been timed.
        return min(max(seconds, _SHORTEST_SECONDS) * cost_a_second, 4 * self._timed_cost)
