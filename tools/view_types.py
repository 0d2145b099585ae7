"""The page's types, written from the annotations of nbcore's views, so that tsc sees any change to either side."""

import inspect
import json
import pkgutil
from collections.abc import Callable, Generator, Sequence
from dataclasses import is_dataclass
from functools import cache
from importlib import import_module
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints, is_typeddict

from tools.paths import WEB
from tools.programs import BuildError

OUTPUT = WEB / "engine" / "views.ts"

_PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    bytes: "Uint8Array<ArrayBuffer>",
}


class Signature(NamedTuple):
    params: dict[str, Any]
    reply: Any
    partial: Any
    """What its progress carries. A view declares that as `Annotated[Job[reply], partial]`."""


@cache
def views() -> dict[str, Callable[..., object]]:
    """Every view by name: each module's public functions, or those in its `__all__`."""
    found: dict[str, Callable[..., object]] = {}
    for about in pkgutil.walk_packages(import_module("nbcore.views").__path__, "nbcore.views."):
        module = import_module(about.name)
        for name, function in inspect.getmembers(module, inspect.isfunction):
            is_own = function.__module__ == module.__name__ and not name.startswith("_")
            if is_own and name in getattr(module, "__all__", [name]):
                found[f"{about.name}.{name}".removeprefix("nbcore.views.")] = function
    return found


def signature(view: Callable[..., object]) -> Signature:
    hints = get_type_hints(view, include_extras=True)
    reply, partial = hints.get("return", Any), NoneType
    if get_origin(reply) is Annotated:
        reply, partial = get_args(reply)
    if get_origin(reply) is Generator:
        reply = get_args(reply)[2]
    params = {name: hints.get(name, Any) for name in inspect.signature(view).parameters}
    return Signature(params, NoneType if reply is None else reply, partial)


class _Writer:
    """Turns annotations into TypeScript, and collects the named types that it meets."""

    def __init__(self, aliases: dict[str, Any]) -> None:
        self._alias_names = {hint: name for name, hint in aliases.items()}
        self._named: dict[str, object] = {}
        self.declarations: dict[str, str] = {}

    def type(self, hint: Any, unknown: object = None) -> str:
        """`unknown` is the one vague annotation that is allowed here."""
        name = hint.__name__ if is_typeddict(hint) or is_dataclass(hint) else self._alias_names.get(hint)
        if name is None:
            return self._spelt_out(hint, unknown)
        if self._named.setdefault(name, hint) != hint:
            raise TypeError(f"two types are called {name}")
        if name not in self.declarations:
            self.declarations[name] = f"export type {name} = {self._spelt_out(hint, None)};"
        return name

    def _spelt_out(self, hint: Any, unknown: object) -> str:
        origin, args = get_origin(hint), get_args(hint)
        if hint in _PLAIN:
            return _PLAIN[hint]
        if hint is unknown:
            return "unknown"
        if is_typeddict(hint) or is_dataclass(hint):
            fields, optional = get_type_hints(hint).items(), getattr(hint, "__optional_keys__", ())
            return _object([_field(name, self.type(each), name in optional) for name, each in fields])
        if origin is Literal:
            return " | ".join(map(json.dumps, args))
        parts = [self.type(each, unknown) for each in args]
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(parts))
        if origin in (list, Sequence):
            return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
        if origin is tuple:
            return f"[{', '.join(parts)}]"
        if origin is dict and args[0] is str:
            return f"Record<string, {parts[1]}>"
        raise TypeError(f"{hint} is too vague, or is not JSON")

    def view(self, name: str, view: Callable[..., object]) -> str:
        hints, params = signature(view), []
        for each in inspect.signature(view).parameters.values():
            if each.name == "work":
                params.append("work: Partial<Work>")
            elif each.name != "contents":
                kind = self.type(hints.params[each.name], unknown=object)
                params.append(_field(each.name, kind, each.default is not each.empty))
        taken = f"{{ {'; '.join(params)} }}" if params else "Record<string, never>"
        return f'"{name}": {{ params: {taken}; reply: {self.type(hints.reply)}; partial: {self.type(hints.partial)} }}'


def _field(name: str, kind: str, optional: bool) -> str:
    return f"{name}{'?' * optional}: {kind}"


def _object(members: list[str]) -> str:
    return "{\n" + "".join(f"  {member};\n" for member in members) + "}"


def typescript() -> str:
    # An alias does not know its own name. Those of the work keep theirs, and any other is spelt out.
    work = import_module("nbcore.work")
    writer = _Writer({name: hint for name, hint in vars(work).items() if get_origin(hint)})
    writer.type(work.Work)
    members = []
    for name, view in views().items():
        try:
            members.append(writer.view(name, view))
        except TypeError as error:
            raise BuildError(f"The view {name} has no type that the page can use: {error}.") from None
    header = "// Written by tools/view_types.py from nbcore/views. Change the Python, not this file."
    return "\n\n".join([header, *writer.declarations.values(), f"export interface Views {_object(members)}"]) + "\n"


def write() -> None:
    OUTPUT.write_text(typescript(), encoding="utf-8")


if __name__ == "__main__":
    write()
