"""What a check can turn up."""

from dataclasses import dataclass

from django.db import InterfaceError, OperationalError

# No log is to blame for these, so they end the run instead of becoming findings.
OUTAGES = (OperationalError, InterfaceError)


@dataclass(frozen=True)
class Finding:
    text: str
    fault: bool = True  # Otherwise a notice, which needs no cure.


def cause_of(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
