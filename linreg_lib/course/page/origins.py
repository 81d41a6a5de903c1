"""Trace each of a chapter's values to the statements that it comes from.

A hidden cell often makes data and then draws it, and the page can do only the first.
So, unlike the choice of whole cells for an exercise, this goes by statement.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy

from linreg_lib.course.page import changes
from linreg_lib.course.page.names import names_in

Links = defaultdict[str, set[str]]


class Origins:
    """Is told of the statements in order, and knows them by their positions."""

    def __init__(self) -> None:
        self._count = 0
        self._origins: defaultdict[str, set[int]] = defaultdict(set)
        self._functions: dict[str, ast.FunctionDef] = {}
        self._generators: set[str] = set()
        self.imported: set[str] = set()
        # The global names that a function reads, and changes, whenever it is called.
        self._reads: Links = defaultdict(set)
        self._changes: Links = defaultdict(set)
        self._shares: Links = defaultdict(set)

    def branch(self) -> "Origins":
        """Return a copy, which can be told of other statements."""
        other = Origins()
        vars(other).update({name: copy(part) for name, part in vars(self).items()})
        for links in (other._reads, other._changes, other._shares):
            links.update({name: set(linked) for name, linked in links.items()})
        return other

    def add(self, node: ast.stmt) -> dict[str, set[int]]:
        """Return the statements that must have run for each name that this one uses."""
        names = names_in(ast.unparse(node))
        used, changed = set(names.taken), set[str]()
        if not isinstance(node, ast.FunctionDef):
            used = _reached(used | names.read_later, self._reads)
            changed = self._changed_by(node, used, names.bound)
            used |= changes.perhaps_bound(node) & names.bound
        needs = {name: self._origins[name] for name in used | (changed - names.bound)}
        origins = {self._count}.union(*needs.values())
        self._count += 1
        for name in names.bound - used:
            self._forget(name)
        for name in names.bound | changed:
            self._origins[name] = origins
        for name in names.bound:
            self._reads[name] |= _read_when_called(node, names.read_later)
        self._note_kinds(node)
        self.imported |= {name for name, _ in names.imports}
        return needs

    def _changed_by(self, node: ast.stmt, used: set[str], bound: set[str]) -> set[str]:
        altered = changes.altered(node, self._functions) & (used | bound)
        altered.update(*(self._changes[name] for name in used))
        fresh: Links = defaultdict(set)
        for new, old in changes.sharing(node):
            fresh[new].add(old)
        altered = _reached(altered, fresh) | (used & self._generators)
        # A name that the statement binds afresh shares nothing with its old value.
        shared = _reached(altered & used, self._shares)
        return (altered | shared | changes.commanded(node)) - self.imported

    def _forget(self, name: str) -> None:
        self._generators.discard(name)
        self.imported.discard(name)
        for known in (self._functions, self._reads, self._changes):
            known.pop(name, None)
        partners = self._shares.pop(name, set())
        for partner in partners - {name}:
            self._shares[partner] |= partners
            self._shares[partner].discard(name)

    def _note_kinds(self, node: ast.stmt) -> None:
        self._generators.update(changes.generators_made(node))
        for new, old in changes.sharing(node):
            if self._origins[old] and old not in self.imported:
                self._shares[new].add(old)
                self._shares[old].add(new)
                if old in self._generators:
                    self._generators.add(new)
        if isinstance(node, ast.FunctionDef):
            inside = changes.altered(node, self._functions) | changes.commanded(node)
            self._changes[node.name] = inside - changes.local_names(node)
            self._functions[node.name] = node


def _read_when_called(node: ast.stmt, read_later: set[str]) -> set[str]:
    # A comprehension also has a scope of its own, but it has finished by now.
    kinds = ast.FunctionDef | ast.ClassDef | ast.Lambda
    return read_later if any(isinstance(n, kinds) for n in ast.walk(node)) else set()


def _reached(names: Iterable[str], links: Mapping[str, set[str]]) -> set[str]:
    found = list(names)
    for name in found:
        found += links.get(name, set()) - set(found)
    return set(found)
