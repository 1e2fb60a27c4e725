"""A battle's score, and reporting a battle by its result alone."""
