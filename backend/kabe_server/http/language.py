"""The language of a reply's sentences, which the request's `lang` chooses."""

from flask import g, request

from kabe_rules import BadField
from kabe_rules.text.catalogue import ENGLISH, LANGUAGES
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted


def reply_language() -> str:
    """Give the body's choice once the body has been read, or else the query's. This never fails."""
    language = g.get("language", request.args.get("lang"))
    return str(language) if language in LANGUAGES else ENGLISH


def choose_language(language: object) -> None:
    """Take a request's `lang`, unless it is None. Raises BadField for a language that Kabe lacks."""
    if language is None:
        return
    if language not in LANGUAGES:
        rule = Message("http.rule.choice", choices=list(LANGUAGES))
        raise BadField(Message("http.field.bad", name="lang", rule=rule, value=quoted(language)))
    g.language = language
