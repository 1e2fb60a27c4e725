#!/usr/bin/env python3
"""Set up and run the tests. Arguments go to pytest, as in `tests/eventlog -n0`."""

import os
import sys

from environment import ROOT, become, prepare

# A file's tests stay together, because they may share a running site. The longest files come first.
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]

if __name__ == "__main__":
    prepare("requirements-dev.txt")
    os.chdir(ROOT)
    become("pytest", *IN_PARALLEL, *sys.argv[1:])
