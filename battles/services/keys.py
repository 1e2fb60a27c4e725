"""The keys by which a request that is sent twice acts once."""

import hashlib

from django.contrib.auth.models import User


def own_key(actor: User, key: str) -> str:
    """Two people's clients may well pick the same key, and neither entry may be lost for it.

    It is hashed because an event can never be erased, and a client may put anything in a key.
    """
    return f"{actor.pk}:{hashlib.sha256(key.encode()).hexdigest()[:32]}"
