"""Counts on a Dask cluster. It needs the extra: pip install "queenside[cluster]".

python -m queenside.cluster 26 --ledger q26.ledger --scheduler tcp://HOST:8786
"""

from .._progress import Progress
from ._driver import ClusterError, count

__all__ = ["ClusterError", "Progress", "count"]
