#!/usr/bin/env python3
"""Set up and run the site with its sample campaign. Options go to `titanledger serve`, as in `--port 8080`."""

import sys

from environment import become, prepare

if __name__ == "__main__":
    prepare("requirements.txt")
    become("titanledger", "serve", "--demo", *sys.argv[1:])
