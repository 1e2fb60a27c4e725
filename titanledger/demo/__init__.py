"""The sample campaigns, which `serve --demo` plays through the real rules with seeded dice."""
