"""Choosing the texts that the browser is sent."""

import json

from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.files import read_templates
from kabe_server.export.site.modules import PACKAGES
from kabe_server.export.site.on_demand import ON_DEMAND, message_prefixes

BUILD_ONLY = "markup."
"""Messages whose ids start so are written into the HTML by the build, so the browser has no use for them."""
SERVER_ONLY = "proof-check."
"""These belong to the proof checker, which the page does not load."""


def browser_templates(language: str) -> dict[str, str]:
    """Return the templates that the rules and the page's Python can ask for, in one language.

    English stands in for one that is not translated yet, so that a page under work still runs.
    """
    left_out = (BUILD_ONLY, SERVER_ONLY, *message_prefixes(*ON_DEMAND))
    return {
        message_id: template
        for package in PACKAGES
        for each in dict.fromkeys((ENGLISH, language))
        for message_id, template in read_templates(package, each).items()
        if not message_id.startswith(left_out)
    }


def messages_script(language: str) -> str:
    """Return the script that hands the templates to `kabe_web.main`, as JSON text for it to decode."""
    templates = json.dumps(browser_templates(language), ensure_ascii=False)
    return f"window.kabeMessages = {json.dumps(templates, ensure_ascii=False)};\n"
