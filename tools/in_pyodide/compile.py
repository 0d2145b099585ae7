"""Compile the modules in sources.zip to bytecode.zip, and list what each imports in imports.json."""

import ast
import importlib.util
import json
import marshal
import zipfile
from collections.abc import Iterator
from pathlib import Path

# PEP 552: a .pyc that is used without a look at its source, and so holds no date.
UNCHECKED_HASH = (1).to_bytes(4, "little")


def compile_archive(optimize: int) -> None:
    imports = {}
    with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("bytecode.zip", "w") as bytecode:
        for path in sorted(name for name in sources.namelist() if name.endswith(".py")):
            source = sources.read(path)
            tree = ast.parse(source, path)
            code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
            header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
            bytecode.writestr(zipfile.ZipInfo(path + "c"), header + marshal.dumps(code))
            imports[path + "c"] = sorted(set(imported(tree, package=".".join(path.split("/")[:-1]))))
    Path("imports.json").write_text(json.dumps(imports))


def imported(node: ast.AST, package: str) -> Iterator[str]:
    """The dotted names that a statement can import, inside functions too. Some name no module, but a thing in one."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{module}.{alias.name}" for alias in node.names)
    else:
        skipped = isinstance(node, ast.If) and is_never_true(node.test)
        for field in ("orelse",) if skipped else ("body", "orelse", "handlers", "finalbody", "cases"):
            for child in getattr(node, field, ()):
                yield from imported(child, package)


def is_never_true(test: ast.expr) -> bool:
    match test:
        case ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
            return True
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False
