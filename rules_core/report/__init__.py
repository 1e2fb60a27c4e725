"""What a log can tell afterwards: the report of a battle, and each of its moments."""
