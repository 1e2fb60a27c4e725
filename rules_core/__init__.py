"""The games as a plain library: no Django, clock or randomness.

Two modules are public: `api`, to use the games, and `kit`, to write one. All else may change in any release.
"""
