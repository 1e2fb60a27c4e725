"""Calling the API as a given player."""

from rest_framework.test import APIClient

from titanledger.accounts.tokens import issue_token


def api_client_for(user):
    """A client that sends JSON, with a real token."""
    return APIClient(headers={"Authorization": f"Token {issue_token(user=user, label='test')}"})
