"""The page's registries, markup and code must agree, and lazy loading would hide it if they did not."""

import ast
import re

import pytest

from kabe_engine import solve
from kabe_rules import KINDS, parse, read
from kabe_server.export.site import build_site
from kabe_server.export.site.modules import browser_modules
from kabe_web import registry as features
from kabe_web.kinds.registry import CONTROLS

MODULES = {module.name: ast.parse(module.lean_source()) for module in browser_modules()}


@pytest.fixture(scope="module")
def markup():
    return build_site(precompile=False)["index.html"].decode()


def test_the_page_imports_nothing_that_is_not_shipped():
    nodes = [node for tree in MODULES.values() for node in ast.walk(tree)]
    names = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    names |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert names - set(MODULES) <= {"browser", "javascript"}


def test_every_target_in_the_registry_exists():
    targets = [action.target for action in features.ACTIONS]
    targets += [*filter(None, features.TABS.values()), *[target for _, target in features.LISTENERS]]
    for target in targets:
        module, name = target.split(":")
        assert name in [getattr(node, "name", "") for node in MODULES[f"kabe_web.{module}"].body], target


def test_no_two_actions_share_a_name_or_a_key():
    names = [action.name for action in features.ACTIONS]
    assert len(set(names)) == len(names)
    for tab in ["play", *features.TABS]:
        keys = [key for action in features.ACTIONS if action.tab in ("", tab) for key in action.keys]
        assert len(set(keys)) == len(keys)


def test_every_button_tab_and_icon_leads_somewhere(markup):
    ids = re.findall(r' id="([^"]+)"', markup)
    assert len(set(ids)) == len(ids)
    assert set(re.findall(r'data-action="([^"]+)"', markup)) <= {action.name for action in features.ACTIONS}
    assert {f"tab-{name}" for name in features.TABS} | set(
        re.findall(r'<use href="#([^"]+)"', markup)
    ) <= set(ids)


def test_the_examples_of_the_rules_are_right_and_wrong_as_they_claim(markup):
    examples = re.findall(r'data-example="([^"]+)" data-breaks="([^"]*)"', markup)
    assert {(read(text).kind, bool(code)) for text, code in examples} == {
        (k, w) for k in KINDS for w in (0, 1)
    }
    for text, code in examples:
        parsed = parse(text)
        report = parsed.puzzle.check(parsed.board)
        findings = [finding.code for finding in report.errors + report.unfinished]
        assert code in findings if code else findings == [], text


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_controls_and_a_sound_spare_puzzle(kind):
    assert solve(read(CONTROLS[kind].spare_puzzle, kind)).status == "unique"
