"""`python -m titanledger` is the `titanledger` command."""

from titanledger.cli import main

if __name__ == "__main__":
    main()
