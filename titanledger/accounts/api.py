"""The caller's own account under /api/v1/."""

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sitekit.api import read_body
from sitekit.schema import describe
from sitekit.visits import player
from titanledger.accounts.deletion import delete_account
from titanledger.accounts.forms import DeleteAccountForm


class AccountDeletion(Struct):
    """The account's own name, and its password if it has one."""

    name: str
    password: str = ""


class DeleteAccount(APIView):
    @describe("Delete your account for good", takes=AccountDeletion)
    def post(self, request: Request) -> Response:
        form = DeleteAccountForm(request, asdict(read_body(request, AccountDeletion)))
        if not form.is_valid():
            faults = [f"`{field.name}`: {field.errors[0]}" for field in form if field.errors]
            raise ParseError(" ".join([*faults, *map(str, form.non_field_errors())]), "invalid")
        delete_account(user=player(request))
        return Response(status=204)
