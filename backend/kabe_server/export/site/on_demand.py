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
    "formats",
    "hints",
    "introduction",
    "new_puzzle",
    "open_puzzle",
    "penpa",
    "picture",
    "practice",
    "print_several",
    "progress",
    "record",
    "review",
    "rules",
    "sharing",
    "stored_steps",
    "walkthrough",
)
"""These are folders of `kabe_web/features`, or keys of READERS. `platform/on_demand.py` fetches one."""
READERS = {"formats": ("grid", "xml"), "penpa": ("penpa",)}
"""The formats that no address holds are fetched like a feature. Their messages' ids have these words."""
READER_MODULES = {"penpa": "penpa"} | dict.fromkeys(
    ("detection", "starts", "grids", "xml_file", "json_text"), "formats"
)
"""For a module or a package of `kabe_rules.formats`, this gives the key of READERS that it belongs to."""


def message_prefixes(*features: str) -> tuple[str, ...]:
    """List how the ids of these features' messages start."""
    readers = [f"format.{name}." for feature in features for name in READERS.get(feature, ())]
    return (*readers, *(f"page.{feature.replace('_', '-')}." for feature in features))


def feature_of(module: str) -> str:
    """Return the feature that a module belongs to if that is fetched on demand, or else ''."""
    if module.startswith("kabe_rules.formats."):
        return READER_MODULES.get(module.split(".")[2], "")
    folder = module.removeprefix("kabe_web.features.").partition(".")[0]
    return folder if folder in ON_DEMAND else ""


def contents_script(feature: str, templates: Mapping[str, Environment]) -> str:
    """Return the script that hands over all of a feature but its code. `templates` are by language."""

    def rendered(language: str, name: str) -> str:
        path = f"features/{feature}/{name}"
        exists = (package_folder("kabe_web") / path).exists()
        return templates[language].get_template(path).render() if exists else ""

    def messages(language: str) -> dict[str, str]:
        every = read_templates("kabe_rules" if feature in READERS else "kabe_web", language)
        return {name: text for name, text in every.items() if name.startswith(prefixes)}

    first, prefixes = next(iter(templates)), message_prefixes(feature)
    own = {language: messages(language) for language in templates}
    contents = {
        "styles": rendered(first, "on_demand.css"),
        "markup": {language: rendered(language, "on_demand.html") for language in templates},
        "messages": {language: {**own[first], **own[language]} for language in templates},
    }
    text = json.dumps(json.dumps(contents, ensure_ascii=False), ensure_ascii=False)
    return f"window.kabeFeatures[{json.dumps(feature)}].contents = {text};\n"
