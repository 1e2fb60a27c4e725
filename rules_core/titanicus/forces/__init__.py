"""Building a battlegroup: its file, its checks, its builder and importing it. `rules.TitanicusForces` is the way in."""
