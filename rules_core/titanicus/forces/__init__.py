"""Building a battlegroup: its file, looking its names up, its checks and its builder."""
