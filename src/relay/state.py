"""What a notebook has defined and bound, worked out from the cells that were run."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from cells import Cell, Definition, Statement, parse
from names import Names

# The definitions that a variable or a view was made with, as they were then.
Origin = dict[str, Definition]

AGAIN = "Run the cell that makes it again, and then this one."


@dataclass(eq=False)
class Run:
    """One run of one cell, as the record keeps it."""

    code: str
    # Jupyter's id for the cell. Not every front end sends one.
    cell: str = ""
    # "ran"; "failed", if it did not compile; or "stopped", by Stop or by a crash.
    outcome: str = "failed"
    # Cells that the student has deleted since the last run.
    deleted: list[str] = field(default_factory=list)
    # Other cells' definitions, which no longer compile.
    evicted: list[str] = field(default_factory=list)
    # What labcore asked us to keep for a replay: pairs of a name and a value.
    kept: list[list[object]] = field(default_factory=list)
    # The prefix of its checkpoints' names.
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    # False if it panicked or `?` returned an error. `None` if that is not known.
    completed: bool | None = None
    # The type of each variable that it bound, as evcxr writes it.
    types: dict[str, str] = field(default_factory=dict)
    # Whether the relay made this run, to keep a machine that the next one replaces.
    is_backup: bool = False

    @property
    def binds(self) -> Names:
        """evcxr keeps none of the variables of a cell that ends early."""
        return frozenset() if self.completed is False else parse(self.code).binds

    @property
    def ended(self) -> bool:
        return self.outcome == "ran"

    @property
    def place(self) -> str:
        """Where its output is shown. With no id, a cell is known by its code."""
        return self.cell or self.code

    @property
    def cleared(self) -> set[str]:
        """The places whose earlier outputs are gone, now that it has run."""
        return {self.place, *self.deleted}


@dataclass(frozen=True)
class Trouble:
    """Why a name no longer means what the student thinks. It lasts until `cell` is run again."""

    cell: str
    why: str


@dataclass(frozen=True)
class State:
    crates: dict[str, str] = field(default_factory=dict)
    imports: dict[str, Statement] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    # The cell that each definition came from.
    homes: dict[str, str] = field(default_factory=dict)
    variables: dict[str, Origin] = field(default_factory=dict)
    # Definitions that must not be used.
    troubles: dict[str, Trouble] = field(default_factory=dict)
    # Variables that a cell failed to replace, and that cell.
    unreplaced: dict[str, str] = field(default_factory=dict)
    # The run that last bound each variable.
    makers: dict[str, Run] = field(default_factory=dict)
    # The type of each variable, or "Unknown".
    types: dict[str, str] = field(default_factory=dict)

    def after(self, run: Run) -> "State":
        cell = parse(run.code)
        again = {run.cell, *run.deleted} - {""}
        new = State(
            dict(self.crates),
            dict(self.imports),
            dict(self.definitions),
            dict(self.homes),
            {} if ":restart" in cell.commands else dict(self.variables),
            {name: each for name, each in self.troubles.items() if each.cell not in again},
            {name: home for name, home in self.unreplaced.items() if home not in again},
            dict(self.makers),
            dict(self.types),
        )
        replaced = [
            key
            for key, old in self.definitions.items()
            if self.homes[key] in again or old.declares & cell.declares
        ]
        if run.ended:
            new.accept(run, cell, replaced)
        else:
            new.reject(run, cell, replaced)
        return new

    def accept(self, run: Run, cell: Cell, replaced: list[str]) -> None:
        for key in run.evicted:
            if old := self.definitions.get(key):
                why = f"`{old.title}` no longer fits something that it uses."
                self.troubles[key] = Trouble(self.homes[key], f"{why} Run its cell again.")
        self.crates.update(cell.crates)
        self.imports.update({each.source: each for each in cell.imports})
        imported = [name for each in cell.imports for name in each.binds]
        self.remove([*replaced, *run.evicted, *imported])
        self.definitions.update(cell.definitions)
        self.homes.update(dict.fromkeys(cell.definitions, run.cell))
        for name in [*cell.definitions, *cell.declares, *imported]:
            self.troubles.pop(name, None)
        self.unreplaced.update(dict.fromkeys(cell.binds & self.variables.keys(), run.cell))
        for statement in cell.statements:
            origin = self.origin(statement.uses)
            for name in statement.binds & run.binds:
                self.types[name] = run.types.get(name, "Unknown")
                self.variables[name], self.makers[name] = origin, run
                self.unreplaced.pop(name, None)
                if name not in self.definitions:
                    self.troubles.pop(name, None)
        for name in self.misshapen(self.variables):
            del self.variables[name]
            self.troubles[name] = Trouble("", f"`{name}` is gone, as its type has changed. {AGAIN}")
        # A later line may decide a variable's type, as in `let mut all = vec![]; all.push(pile);`.
        for statement in cell.statements:
            types = {key: it for key, it in self.origin(statement.uses).items() if it.shape}
            for name in statement.uses & run.binds & self.variables.keys():
                self.variables[name] = {**types, **self.variables[name]}

    def reject(self, run: Run, cell: Cell, replaced: list[str]) -> None:
        self.remove(key for key in replaced if self.homes[key] in run.deleted)
        what = "does not compile" if run.outcome == "failed" else "did not run to its end"
        titles = {name: name for name in cell.declares if name not in self.definitions}
        for key in self.definitions.keys() & replaced:
            old, new = self.definitions[key], cell.definitions.get(key)
            if not new or new.tokens != old.tokens:
                titles[key] = old.title
        for name, title in titles.items():
            why = (
                f"The cell with `{title}` {what}. Mend it and run it, and then run this one again."
            )
            self.troubles[name] = Trouble(run.cell, why)
        self.unreplaced.update(dict.fromkeys(cell.binds & self.variables.keys(), run.cell))

    def remove(self, keys: Iterable[str]) -> None:
        # evcxr cannot forget an import, so what one names has to stay.
        needed = {name for each in self.imports.values() for name in each.uses - each.binds}
        for key in list(keys):
            if key not in needed:
                self.definitions.pop(key, None)
            elif key in self.definitions:
                self.troubles[key] = Trouble("", f"`{key}` is no longer defined by any cell.")

    def reach(self, names: Names) -> Names:
        """These names, and all that the definitions among them use in turn."""
        found: set[str] = set()
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name not in found:
                found.add(name)
                if name in self.definitions:
                    waiting += self.definitions[name].uses
                    waiting += [key for key, it in self.definitions.items() if name in it.extends]
        return frozenset(found)

    def origin(self, uses: Names) -> Origin:
        reached = self.reach(uses - self.variables.keys()) & self.definitions.keys()
        origin = {key: self.definitions[key] for key in reached}
        for name in uses & self.variables.keys():
            origin.update(self.variables[name])
        return origin

    def outdated(self, origin: Origin) -> str | None:
        """One of these definitions that the student has since replaced, or tried to."""
        for key, old in sorted(origin.items()):
            now = self.definitions.get(key)
            if key in self.troubles or not now or now.tokens != old.tokens:
                return old.title
        return None

    def cells_behind(self, code: str) -> list[str]:
        """The cells that make the outdated variables on which this code rests."""
        cells: list[str] = []
        waiting = [code]
        while waiting:
            for name in sorted(parse(waiting.pop()).uses & self.variables.keys()):
                maker = self.makers[name]
                if self.outdated(self.variables[name]) and maker.cell not in cells:
                    cells.append(maker.cell)
                    waiting.append(maker.code)
        return cells

    def remade(self, makers: dict[str, Run]) -> str | None:
        """One of these variables whose cell has been run again since."""
        now = ((name, old, self.makers.get(name, old)) for name, old in sorted(makers.items()))
        return next(
            (name for name, old, new in now if new is not old and new.cell == old.cell != ""), None
        )

    def misshapen(self, variables: dict[str, Origin]) -> list[str]:
        """The variables whose type has changed.

        evcxr knows a type by the names of its fields alone. It would read an old value as if it
        had the new ones, and give nonsense or crash.
        """
        now = self.definitions
        return [
            name
            for name, origin in variables.items()
            if layout(origin, origin) != layout(origin, now)
        ]

    def without_unsaved(self, saved: list[str]) -> "State":
        """Sets aside each definition that is not in these cells, where the student would see it."""
        seen = {each.tokens for code in saved for each in parse(code).definitions.values()}
        advice = "is not as it was when it last ran. Run its cell, and then run this one again."
        edited = {
            key: Trouble(self.homes[key], f"`{each.title}` {advice}")
            for key, each in self.definitions.items()
            if each.tokens not in seen
        }
        return replace(self, troubles={**edited, **self.troubles})


def layout(origin: Origin, definitions: dict[str, Definition]) -> set[str]:
    """What these `definitions` say about how the types in `origin` lie in memory."""
    found = set()
    waiting = [key for key, each in origin.items() if each.shape]
    # An `impl` can move to another key without changing anything.
    owners = {name for key in waiting for name in origin[key].extends} & origin.keys()
    waiting += [key for key, each in definitions.items() if each.extends & owners]
    while waiting:
        if each := definitions.get(waiting.pop()):
            for part in [each.tokens] if each.is_constant else each.shape.split("\n"):
                if part and part not in found:
                    found.add(part)
                    # A constant matters where it gives an array's length.
                    constants = (name for name in part.split() if name in definitions)
                    waiting += [name for name in constants if definitions[name].is_constant]
    return found
