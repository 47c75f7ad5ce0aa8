import ast
from pathlib import Path

import kabe_rules
from kabe_rules.text import files as server_only


def run_time_imports(node):
    if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
    for child in ast.iter_child_nodes(node):
        yield from run_time_imports(child)


def test_the_rules_import_nothing_that_a_browser_would_have_to_load():
    files = set(Path(kabe_rules.__file__).parent.rglob("*.py")) - {Path(server_only.__file__)}
    names = {name for path in files for name in run_time_imports(ast.parse(path.read_text("utf-8")))}
    assert {name.partition(".")[0] for name in names} == {"__future__", "kabe_rules"}
