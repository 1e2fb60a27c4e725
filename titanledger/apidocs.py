"""How the API describes itself: the OpenAPI schema, a page to browse it, and a pointer to both for a wrong address."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from titanledger.accounts.tokens import TokenAuthentication

schema = SpectacularJSONAPIView.as_view()


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": "`Token ` and your token"}


# The split view serves its script as a file, and our template drops the inline style: the policy allows neither inline.
docs = SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="api/docs.html")


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    with_slash = f"{request.path_info}/"
    if resolve(with_slash).func is not no_such_route:
        # 308 keeps the method and the body, which Django's own redirect would lose.
        return HttpResponse(status=308, headers={"Location": request.get_full_path(force_append_slash=True)})
    return JsonResponse({"code": "not_found", "message": "There is no such route. See /api/v1/docs/."}, status=404)
