"""Every message has a template in every language, and every template renders and is used."""

import ast
import re
from functools import cache

import pytest

from kabe_rules.text.catalogue import ENGLISH, LANGUAGES, add_package
from kabe_rules.text.files import package_folder, read_templates
from kabe_rules.text.message import Message
from kabe_rules.text.template import parse_template

PACKAGES = ("kabe_rules", "kabe_engine", "kabe_server", "kabe_web")


@cache
def templates(language):
    found = [item for package in PACKAGES for item in read_templates(package, language).items()]
    assert len(dict(found)) == len(found), "two packages define one id"
    return dict(found)


@cache
def sources():
    files = [path for package in PACKAGES for path in package_folder(package).rglob("*")]
    return {path: path.read_text("utf-8") for path in files if path.suffix in (".py", ".html", ".js")}


def placeholders(template):
    for part in template:
        if not isinstance(part, str):
            yield part
            for branch in part.branches.values():
                yield from placeholders(branch)


def argument_names(text):
    return {placeholder.name for placeholder in placeholders(parse_template(text))}


def sample_arguments(text):
    """Sets of arguments that take each branch of the template's plurals and selects in turn."""
    found = list(placeholders(parse_template(text)))
    usual = {placeholder.name: 2 for placeholder in found}
    usual |= {placeholder.name: [1, 2, 3] for placeholder in found if placeholder.style == "list"}
    yield usual
    for placeholder in found:
        for value in range(3) if placeholder.style == "plural" else placeholder.branches:
            yield {**usual, placeholder.name: value}


def message_calls():
    """Each `Message("id", name=...)` in the source, as (file, id, argument names)."""
    for path, text in sources().items():
        for node in ast.walk(ast.parse(text)) if path.suffix == ".py" else ():
            is_message = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"
            if is_message and isinstance(node.args[0], ast.Constant):
                yield path.name, node.args[0].value, {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("package", PACKAGES)
def test_every_message_is_translated(package, language):
    english, translated = (read_templates(package, each).keys() for each in (ENGLISH, language))
    assert translated - english == set()
    assert english - translated == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_renders(language):
    add_package("kabe_engine"), add_package("kabe_server"), add_package("kabe_web")
    for message_id, text in templates(language).items():
        for arguments in sample_arguments(text):
            assert not set("{}") & set(Message(message_id, **arguments).render(language)), message_id


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_uses_only_arguments_that_english_has(language):
    for message_id, text in templates(language).items():
        assert argument_names(text) <= argument_names(templates(ENGLISH)[message_id]), message_id


def test_japanese_has_no_branch_that_is_never_taken():
    """Japanese has no plural category `one`, so a template that means the number 1 must say `=1`."""
    for message_id, text in templates("ja").items():
        plurals = [each for each in placeholders(parse_template(text)) if each.style == "plural"]
        assert not any("one" in each.branches for each in plurals), message_id


def test_the_code_gives_each_message_its_arguments():
    calls = list(message_calls())
    assert calls
    for file, message_id, given in calls:
        wanted = argument_names(templates(ENGLISH)[message_id])
        # A call with `**more` shows only some of its arguments.
        assert given - {None} <= wanted if None in given else given == wanted, (file, message_id)


def test_no_template_is_left_unused():
    """An id counts as used if the source has it whole, or builds ids from a prefix of it."""
    code = "\n".join(sources().values())
    whole = set(re.findall(r"""["']([a-z][\w.-]*\.[\w-]+)["']""", code))
    prefixes = tuple(re.findall(r"""["']([a-z][\w.-]*[.-])(?:\{|["'] *~)""", code))
    assert [name for name in templates(ENGLISH) if name not in whole and not name.startswith(prefixes)] == []
