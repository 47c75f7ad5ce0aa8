"""The page pays nothing for the checker."""

import subprocess
import sys

from kabe_server.export.site.messages import browser_templates
from kabe_server.export.site.modules import browser_modules


def checker_modules(names):
    return [name for name in names if name.startswith("kabe_rules.proof") or ".lemmas" in name]


def test_the_bundle_leaves_out_the_checker_and_its_messages():
    assert checker_modules(module.name for module in browser_modules()) == []
    assert {"cell.place", "proof-check.step"} & browser_templates("en").keys() == {"cell.place"}


def test_importing_the_rules_does_not_import_the_checker():
    code = "import sys, kabe_rules; print(*sys.modules)"
    names = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "kabe_rules" in names.split()
    assert checker_modules(names.split()) == []
