"""The features that a game does not need. Each is a script of its own, with its texts, markup and styles."""

import json
from collections.abc import Mapping

from jinja2 import Environment

from kabe_rules.text.files import package_folder, read_templates

ON_DEMAND = (
    "browse",
    "course",
    "editor",
    "exercise",
    "explanation",
    "hints",
    "introduction",
    "new_puzzle",
    "practice",
    "progress",
    "record",
    "review",
    "rules",
    "sharing",
    "stored_steps",
    "walkthrough",
)
"""These are folders of `kabe_web/features`. The page fetches one through `platform/on_demand.py`."""


def message_prefix(feature: str) -> str:
    return f"page.{feature.replace('_', '-')}."


def feature_of(module: str) -> str:
    """Return the feature that a module belongs to if that is fetched on demand, or else ''."""
    folder = module.removeprefix("kabe_web.features.").partition(".")[0]
    return folder if folder in ON_DEMAND else ""


def contents_script(feature: str, templates: Mapping[str, Environment]) -> str:
    """Return the script that hands over all of a feature but its code. `templates` are by language."""

    def rendered(language: str, name: str) -> str:
        path = f"features/{feature}/{name}"
        exists = (package_folder("kabe_web") / path).exists()
        return templates[language].get_template(path).render() if exists else ""

    def messages(language: str) -> dict[str, str]:
        every = read_templates("kabe_web", language)
        return {name: text for name, text in every.items() if name.startswith(message_prefix(feature))}

    first = next(iter(templates))
    contents = {
        "styles": rendered(first, "on_demand.css"),
        "markup": {language: rendered(language, "on_demand.html") for language in templates},
        "messages": {language: {**messages(first), **messages(language)} for language in templates},
    }
    text = json.dumps(json.dumps(contents, ensure_ascii=False), ensure_ascii=False)
    return f"window.kabeFeatures[{json.dumps(feature)}].contents = {text};\n"
