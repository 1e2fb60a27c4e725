#!/usr/bin/env python3
"""The `titanledger` command, for use in a checkout. Django's own commands work through it too."""

from titanledger.cli import main

if __name__ == "__main__":
    main()
