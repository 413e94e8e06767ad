"""`python -m queenside` is the `queens` command."""

from ._command import main

if __name__ == "__main__":
    main()
