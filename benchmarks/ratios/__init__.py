"""The benchmarks that `run.py` lists."""
