"""One file for each `titanledger` command."""
