"""The Python modules that the browser runs. They are read as text and never imported."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache

from kabe_rules.text.files import package_folder

MAIN = "kabe_web.main"
PACKAGES = ("kabe_rules", "kabe_web")
SERVER_ONLY = ("kabe_rules.text.files", "kabe_rules.proof*", "kabe_rules.kinds.*.lemmas*")
"""The page never imports the modules that match these patterns: they read files, or check proofs."""


@dataclass(frozen=True)
class Module:
    """A module's dotted name and its source."""

    name: str
    source: str
    is_package: bool

    def lean_source(self) -> str:
        """Return the source without what only readers and type checkers need, which Brython would compile."""
        return ast.unparse(_Lean().visit(ast.parse(self.source, self.name))) + "\n"


def browser_modules() -> list[Module]:
    """Return the modules that the page can come to import. The rest of the rules is not worth a download."""
    by_name = {module.name: module for module in _all_modules()}
    return reached_from([MAIN], by_name)


def reached_from(starts: Iterable[str], by_name: Mapping[str, Module]) -> list[Module]:
    """Return these modules and all that they can come to import, going through those of `by_name` alone."""
    reached, waiting = set(), list(starts)
    while waiting:
        name = waiting.pop()
        if name in by_name and name not in reached:
            reached.add(name)
            waiting += [name.rpartition(".")[0], *_imported_names(by_name[name])]
    return [module for name, module in by_name.items() if name in reached]


@cache
def _imported_names(module: Module) -> list[str]:
    """List every dotted name that an import may mean, in a function or at the top."""
    names = []
    for node in _statements(ast.parse(module.source, module.name)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Give the statements that can run, at any depth. Expressions are most of a tree, and hold no import."""
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for statement in getattr(node, block, ()):
            if not _is_typing_block(statement):
                yield statement
                yield from _statements(statement)


def _all_modules() -> list[Module]:
    modules = []
    for folder in map(package_folder, PACKAGES):
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            is_package = parts[-1] == "__init__"
            name = ".".join(parts[:-1] if is_package else parts)
            modules.append(Module(name, path.read_text("utf-8"), is_package))
    return [module for module in modules if not any(fnmatchcase(module.name, name) for name in SERVER_ONLY)]


class _Lean(ast.NodeTransformer):
    """This transformer drops docstrings, annotations, `__future__` imports and type-checking blocks."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if getattr(node, "body", None) == []:
            vars(node)["body"] = [ast.Pass()]
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if _is_typing_block(node) else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        return ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return self.visit_FunctionDef(node)


def _is_typing_block(node: ast.AST) -> bool:
    if not isinstance(node, ast.If) or node.orelse:
        return False
    return isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"
