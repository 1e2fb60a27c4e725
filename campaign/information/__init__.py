"""The information page: dates, what the organisers wrote, and the rules in brief."""
