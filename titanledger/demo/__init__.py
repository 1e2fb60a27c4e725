"""The sample campaigns, which `serve --demo` plays through the real rules with seeded dice."""

from titanledger.demo.campaigns import add_sample_campaigns

__all__ = ["add_sample_campaigns"]
