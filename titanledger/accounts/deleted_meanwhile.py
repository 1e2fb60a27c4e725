"""The answer to a request that failed because its own account was deleted while it ran."""

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from msgspec import to_builtins

from eventlog.outages import outage_in
from sitekit.api import Error


class DeletedMeanwhile(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DatabaseError | ObjectDoesNotExist) or outage_in(error):
            return None
        if not request.user.is_authenticated or User.objects.filter(pk=request.user.pk).exists():
            return None
        if not request.path_info.startswith("/api/"):
            return redirect("login")
        refusal = to_builtins(Error("account_deleted", "This account has just been deleted."))
        return JsonResponse(refusal, status=401, headers={"WWW-Authenticate": "Token"})
