"""Keeps a trained machine under another name when a cell is about to replace it."""

import re
from dataclasses import dataclass

from cells import Cell
from events import Click, Step
from plan import plan_replay
from record import Record
from views import addresses

TRAINED_TYPE = re.compile(r"\b(Matchboxes|Pupil|Partners|Brain|Network|Glasses)\b")
# A fixed number of names, so that the record stays bounded.
SUFFIXES = ("", "_2", "_3")


@dataclass
class Backup:
    variable: str
    name: str

    @property
    def code(self) -> str:
        return f"let {self.name} = {self.variable}.clone();"

    @property
    def message(self) -> str:
        return (
            f"`{self.variable}` has started again. The one from before, with all that it learnt, "
            f"is kept as `{self.name}`.\nTo go back to it, run this in a new cell: "
            f"let mut {self.variable} = {self.name}.clone();\n"
        )


def plan_backups(record: Record, cell: Cell, types: dict[str, str]) -> list[Backup]:
    """A backup of each variable that `cell` replaces, and that was trained after it was made."""
    replaced = (cell.binds - cell.uses) & record.state.variables.keys()
    machines = sorted(name for name in replaced if TRAINED_TYPE.search(types.get(name, "")))
    if not machines:
        return []
    plan = plan_replay(record.events)
    steps = [event for event in record.events if isinstance(event, Step)]
    positions = {step.run: position for position, step in enumerate(steps)}
    clicked = {event.view for event in record.events if isinstance(event, Click)}

    def is_trained(name: str) -> bool:
        maker = record.state.makers[name]
        for step in plan.needs.get(name, ()):
            tokens = {address["token"] for address in addresses(step.run.kept)}
            is_later = positions[step.run] > positions[maker]
            if tokens & clicked or (is_later and not tokens and not step.run.is_backup):
                return True
        return False

    def get_backup_position(name: str) -> float:
        """The oldest backup is replaced first, and a variable of the student's own never."""
        if name not in record.state.variables:
            return -1
        maker = record.state.makers[name]
        return positions[maker] if maker.is_backup else float("inf")

    backups = []
    for variable in filter(is_trained, machines):
        names = [f"old_{variable}{suffix}" for suffix in SUFFIXES]
        free = [name for name in names if name not in cell.uses | cell.binds]
        if free and get_backup_position(name := min(free, key=get_backup_position)) != float("inf"):
            backups.append(Backup(variable, name))
    return backups
