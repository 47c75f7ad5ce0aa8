"""Blueprints that document themselves, and the OpenAPI document that they add up to."""

import inspect
import re
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import Any, Protocol, TypeVar, cast

import flask_smorest
from apispec import BasePlugin
from flask import Flask, request

from kabe_rules import KINDS
from kabe_rules.text.catalogue import ENGLISH, LANGUAGES
from kabe_server.http import problems
from kabe_server.http.language import choose_language
from kabe_server.http.middleware.rate_limits import allowance_of
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.body import RequestParser

DESCRIPTION = """Validate, solve, explain, grade and generate Nurikabe and Double Choco puzzles.

On a route that takes `puzzle`, any body but a JSON object with that key is the puzzle's file itself,
with the other fields in the query. Later versions may add fields, routes and codes.

A puzzle is what is printed, and a board is the marks on it: see the schemas Puzzle and Board. A cell is
[row, column], counted from 0. A slot is an index into a board's rows joined into one string: those of
`cells`, or those of `right` and then of `down`."""
RETRY_AFTER = {"Retry-After": {"description": "The seconds to wait.", "schema": {"type": "integer"}}}
TRY_AGAIN = {
    "429": "The client has used up its allowance (`rate-limited`). Send the request again later.",
    "503": "A queue is full (`busy`), or a part is down (`unavailable`). Send the request again later.",
}

KIND = {"in": "path", "name": "kind", "schema": {"type": "string", "enum": list(KINDS)}}
LANG = {
    "in": "query",
    "name": "lang",
    "description": "The language of the reply's sentences.",
    "schema": {"type": "string", "enum": list(LANGUAGES), "default": ENGLISH},
}
CODE = {
    "in": "path",
    "name": "code",
    "description": "A catalogue number, a daily's date such as 2027-01-04, or a code such as winter-3.",
    "schema": {"type": "string"},
    "example": "1",
}


class Api(flask_smorest.Api):  # type: ignore[misc]
    """Describes every error as our problem reply, in place of flask-smorest's own shape."""

    ERROR_SCHEMA = replies.Problem

    def _register_responses(self) -> None:
        content = {problems.MEDIA_TYPE: {"schema": self.ERROR_SCHEMA}}
        codes = ", ".join(f"`{code}` ({status})" for code, status in problems.STATUSES.items())
        meanings = {
            "UNPROCESSABLE_ENTITY": "The puzzle, the board or a field is bad.",
            "UNPROCESSABLE_CONTENT": "The puzzle, the board or a field is bad.",  # Python 3.13's name
            self.DEFAULT_ERROR_RESPONSE_NAME: f"An error. Its codes: {codes}.",
        }
        for name, description in meanings.items():
            self.spec.components.response(name, {"description": description, "content": content}, lazy=True)


class Completion(BasePlugin):
    """Adds to the document what follows from each route and schema, so that none can leave it out."""

    def operation_helper(self, path: str | None = None, operations: Any = None, **more: Any) -> None:
        blueprint = more["rule"].endpoint.partition(".")[0]
        content = {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for method, operation in operations.items():
            operation["operationId"] = _operation_id(method, path or "")
            for status, meaning in TRY_AGAIN.items() if allowance_of(blueprint, method.upper()) else ():
                operation["responses"][status] = {
                    "description": meaning,
                    "headers": RETRY_AFTER,
                    "content": content,
                }

    def schema_helper(self, name: str, definition: dict[str, Any], **more: Any) -> dict[str, Any]:
        """Describe a reply by its docstring. A request's speaks of how it is loaded."""
        schema = more.get("schema")
        return {"description": inspect.getdoc(schema)} if isinstance(schema, replies.Reply) else {}


def _operation_id(method: str, path: str) -> str:
    """Name a route by what is stable about it: GET /jobs/{job_id} is `getJobsByJobId`."""
    words = re.findall("[a-z]+", re.sub("{.*?}", "", path))
    if parameters := re.findall("{(.*?)}", path):
        words += re.findall("[a-z]+", "by " + " and ".join(parameters))
    return method + "".join(word.capitalize() for word in words)


View = TypeVar("View")


class Blueprint(Protocol):
    """Gives types to the decorators of flask-smorest, which has none."""

    def before_request(self, function: View) -> View: ...
    def get(self, rule: str, **options: Any) -> Callable[[View], View]: ...
    def post(self, rule: str, **options: Any) -> Callable[[View], View]: ...
    def delete(self, rule: str, **options: Any) -> Callable[[View], View]: ...
    def arguments(self, schema: object, **options: Any) -> Callable[[View], View]: ...
    def doc(self, **fields: Any) -> Callable[[View], View]: ...
    def response(self, status: int, schema: object, **options: Any) -> Callable[[View], View]: ...


def new_blueprint(name: str, description: str) -> Blueprint:
    """Make a group of routes that read their requests in Kabe's way."""
    blueprint = flask_smorest.Blueprint(name, __name__, description=description)
    blueprint.ARGUMENTS_PARSER = RequestParser()
    blueprint.before_request(lambda: choose_language(request.args.get("lang")))
    return cast(Blueprint, blueprint)


def install(app: Flask, blueprints: Iterable[Blueprint]) -> None:
    """Add the blueprints' routes to the application, and `/openapi.json`, which describes them."""
    app.config["OPENAPI_URL_PREFIX"] = "/"
    about = {"title": "Kabe", "version": version("kabe"), "info": {"description": DESCRIPTION}}
    api = Api(app, spec_kwargs={**about, "openapi_version": "3.1.0", "extra_plugins": [Completion()]})
    for blueprint in blueprints:
        api.register_blueprint(blueprint)
