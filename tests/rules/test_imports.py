import ast
import subprocess
import sys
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


def modules_after(statement):
    script = f"import sys; from kabe_rules import *; {statement}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_a_format_is_imported_only_when_it_is_needed():
    """The page's start-up pays for every module that it imports."""
    lazy = {
        "kabe_rules.kinds.nurikabe.notation",
        "kabe_rules.formats.descriptor",
        "kabe_rules.formats.detection",
    }
    assert not lazy & modules_after("write(read({'clues': [[1]]}), 'json')")
    assert lazy - modules_after("write(read('1x1:1'), 'descriptor')") == {"kabe_rules.formats.detection"}
