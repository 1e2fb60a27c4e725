"""What every game's catalogue of cards shares: its shape, its checks, and how two of them differ."""
