"""Calls on a worker, as source text for `eval`.

A function of ours would need this package on the scheduler, and a local one travels as bytecode, which crashes a
worker that has another version of Python.
"""

_CALLER = """
def call(name, arguments):
    from distributed import get_worker
    try:
        from queenside.cluster._worker import CALLS
        return None, CALLS[name](*arguments)
    except ImportError as error:
        cause = f'lacks the package, or this version of it ({error}); install the driver\\'s "queenside[cluster]" there'
    except RuntimeError as error:
        cause = str(error)
    return f"the worker {get_worker().address} {cause}", None
"""


def call_of(name: str, *arguments: object) -> str:
    """Its value is what went wrong and None, or None and the answer. The arguments must be literals."""
    return f"(lambda scope: exec({_CALLER!r}, scope) or scope['call']({name!r}, {arguments!r}))({{}})"
