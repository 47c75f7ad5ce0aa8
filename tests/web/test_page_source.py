"""The page's registry, markup, messages and code must agree. Lazy loading would hide it if they did not."""

import ast
import json
import re
from fnmatch import fnmatchcase
from html.parser import HTMLParser

import pytest

from kabe_engine import solve
from kabe_rules import KINDS, parse, read
from kabe_rules.text.files import package_folder, read_templates
from kabe_rules.text.message import Message
from kabe_server.export.site import build_site
from kabe_server.export.site.messages import BUILD_ONLY, browser_templates
from kabe_server.export.site.modules import SERVER_ONLY, browser_modules
from kabe_server.export.site.on_demand import ON_DEMAND, contents_script, feature_of, message_prefixes
from kabe_server.export.site.templates import page_templates
from kabe_web import registry
from kabe_web.kinds.registry import CONTROLS
from kabe_web.registry import actions, tabs

MODULES = {module.name: ast.parse(module.lean_source()) for module in browser_modules()}


def contents_of(feature):
    script = contents_script(feature, {"en": page_templates("en")})
    return json.loads(json.loads(script.partition(" = ")[2].rstrip(";\n")))


def whole_markup():
    fetched = [contents_of(feature)["markup"]["en"] for feature in ON_DEMAND]
    return "".join([build_site(precompile=False)["index.html"].decode(), *fetched])


@pytest.fixture(scope="module")
def markup():
    return whole_markup()


def test_the_page_imports_nothing_that_is_not_shipped():
    nodes = [node for tree in MODULES.values() for node in ast.walk(tree)]
    names = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    names |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    unshipped = names - set(MODULES) - {"browser", "javascript"}
    assert [
        name for name in unshipped if not any(fnmatchcase(name, pattern) for pattern in SERVER_ONLY)
    ] == []


def page_nodes():
    return [
        (name, node)
        for name, tree in MODULES.items()
        if name.startswith("kabe_web")
        for node in ast.walk(tree)
    ]


def test_no_module_of_the_page_keeps_state():
    """A module may have constants, in capitals. What changes belongs to the app or to a feature's object."""
    assert [name for name, node in page_nodes() if isinstance(node, ast.Global)] == []
    bodies = [node.body for _, node in page_nodes() if isinstance(node, ast.Module)]
    targets = [
        target for body in bodies for node in body if isinstance(node, ast.Assign) for target in node.targets
    ]
    names = [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    assert [name for name in names if not name.isupper()] == ["app"]


def test_no_comprehension_awaits():
    """Brython would lose its stack of frames."""
    comprehensions = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
    for name, node in page_nodes():
        if isinstance(node, comprehensions):
            assert not any(isinstance(inner, ast.Await) for inner in ast.walk(node)), name


def test_the_browser_gets_the_messages_that_its_code_uses_and_no_others():
    sent = browser_templates("en")
    calls = [
        node
        for _, node in page_nodes()
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"
    ]
    used = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert used <= {*sent, *(name for each in ON_DEMAND for name in contents_of(each)["messages"]["en"])}
    assert not any(name.startswith(BUILD_ONLY) for name in sent)
    assert not set(sent) & {*read_templates("kabe_engine", "en"), *read_templates("kabe_server", "en")}


def test_what_a_game_loads_uses_no_code_or_text_that_is_fetched_on_demand():
    """The registry is the way in, and fetches a feature before it imports it."""
    prefixes = message_prefixes(*ON_DEMAND)
    for name, node in page_nodes():
        if not feature_of(name) and not name.startswith(registry.__name__):
            assert not (isinstance(node, ast.ImportFrom) and feature_of(node.module)), name
            assert not (isinstance(node, ast.Constant) and str(node.value).startswith(prefixes)), name
    needed = {*tabs.TAB_FEATURES.values(), *(action.needs for action in actions.ACTIONS if action.needs)}
    assert needed <= set(ON_DEMAND)


def test_the_pages_python_has_no_sentence_of_its_own():
    strings = [
        node.value
        for _, node in page_nodes()
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    # That one is an error that is never shown.
    assert [text for text in strings if re.search(r"\b[A-Za-z]+ [a-z]+ [a-z]+\b", text)] == [
        "the request was cancelled"
    ]


class WordsInMarkup(HTMLParser):
    """It collects the words that a person could see or hear, apart from the names on keys."""

    def __init__(self):
        super().__init__()
        self.words = set()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("title", "aria-label", "placeholder", "alt"):
                self.words.update(re.findall("[A-Za-z]+", value))

    def handle_data(self, data):
        if self.lasttag != "kbd":
            self.words.update(re.findall("[A-Za-z]+", data))


def test_every_word_of_the_markup_is_a_message_or_a_name(monkeypatch):
    monkeypatch.setattr(Message, "render", lambda *_: "訳")
    parser = WordsInMarkup()
    parser.feed(whole_markup())
    assert parser.words == {"Kabe", "puzz", "link", "Penpa", "pzprv", "JSON", "SVG", "PNG"}


def test_every_piece_of_markup_and_every_stylesheet_is_included():
    root = package_folder("kabe_web")
    files = {
        path.relative_to(root).as_posix(): path
        for path in root.rglob("*")
        if path.suffix in (".html", ".css")
    }
    included = {
        name
        for path in files.values()
        for name in re.findall(r'include (?:kind.folder ~ )?"(.+?)"', path.read_text("utf-8"))
    }
    included |= {f"features/{name}/on_demand.{suffix}" for name in ON_DEMAND for suffix in ("html", "css")}
    left_out = {name for name in files if re.sub(r"^kinds/\w+", "", name) not in included}
    assert left_out == {"static/index.html", "static/macros.html", "static/styles.css"}


def test_no_two_actions_share_a_name_or_a_key():
    names = [action.name for action in actions.ACTIONS]
    assert len(set(names)) == len(names)
    for tab in ["play", *tabs.TABS]:
        keys = [key for action in actions.ACTIONS if action.tab in ("", tab) for key in action.keys]
        assert len(set(keys)) == len(keys)


def test_every_button_tab_and_icon_leads_somewhere(markup):
    ids = re.findall(r' id="([^"]+)"', markup)
    assert len(set(ids)) == len(ids)
    assert set(re.findall(r'data-action="([^"]+)"', markup)) <= {action.name for action in actions.ACTIONS}
    assert {f"tab-{name}" for name in tabs.TABS} | set(re.findall(r'<use href="#([^"]+)"', markup)) <= set(
        ids
    )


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
def test_each_kind_has_controls_and_a_sound_fallback_puzzle(kind):
    assert solve(read(CONTROLS[kind].fallback_puzzle, kind)).status == "unique"
