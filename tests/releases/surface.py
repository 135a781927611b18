"""The public names of `game.engine` and `game.solver`, each with its arguments."""

import ast
import inspect
import pkgutil
from importlib import import_module

import game.engine
import game.solver


def _defined(source):
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (
                name.id for each in targets for name in ast.walk(each) if hasattr(name, "id")
            )


def arguments(thing):
    """Each argument's name, with * before a keyword and = after one that has a default."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in found
    ]


def surface():
    names = {}
    for package in game.engine, game.solver:
        for each in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            module = import_module(each.name)
            for name in _defined(inspect.getsource(module)):
                names[f"{each.name}:{name}"] = thing = getattr(module, name)
                if inspect.isclass(thing) and thing.__module__ == each.name:
                    names |= {
                        f"{each.name}:{name}.{k}": getattr(thing, k)
                        for k in vars(thing)
                        if k[0] != "_"
                    }
    names |= {f"game.solver:{name}": getattr(game.solver, name) for name in game.solver.__all__}
    return {
        name: arguments(thing) if getattr(thing, "__module__", "").startswith("game.") else None
        for name, thing in names.items()
        if ":_" not in name
    }
