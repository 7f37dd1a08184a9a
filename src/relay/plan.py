"""Decides which of a record's cell runs to replay, and which of their statements.

A machine is shared by every board and variable that was made from it. So the variables that a run
binds or may change form one group, whose runs are replayed for as long as any of them is left.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

import effects
from cells import Statement, parse
from events import Event, Step
from state import AGAIN, State
from views import addresses

NOT_REPEATED = f"that could have written a file a second time. {AGAIN}"
ENDED_EARLY = f"its cell did not reach its end this time. {AGAIN}"
FAILED = (
    "a cell that it depends on could not be run again. Your work is still stored: to try again, "
    "shut down the kernel and open this notebook again."
)


@dataclass
class Plan:
    # The statements to replay, in the record's order.
    statements: dict[Step, list[Statement]] = field(default_factory=dict)
    # The runs that each variable needs.
    needs: dict[str, set[Step]] = field(default_factory=dict)
    # The variables that will not come back, and why.
    lost: dict[str, str] = field(default_factory=dict)
    # The variables that may come back with another value, and the input that they depend on.
    unrepeatable: dict[str, str] = field(default_factory=dict)


def plan_replay(
    events: list[Event], failed: Collection[Event] = (), ended_early: Collection[Event] = ()
) -> Plan:
    """`failed` could not be replayed at all. `ended_early` panicked or returned an error."""
    plan, before = Plan(), State()
    # By variable, or by a phrase for a cell's view. Members of one group share one set.
    groups: dict[str, set[Step]] = {}
    for step in (event for event in events if isinstance(event, Step)):
        run = step.run
        for cleared in run.cleared:
            groups.pop(f"shown by {cleared}", None)
        if run.ended:
            plan.statements[step] = select_statements(step, step in failed, plan)
            if step in ended_early:
                plan.lost |= dict.fromkeys(run.binds, ENDED_EARLY)
            # What a failed run would have changed must still be known to depend on it.
            statements = parse(run.code).statements if step in failed else plan.statements[step]
            join_groups(groups, step, statements, before)
        alive = step.after.variables.keys() - plan.lost.keys()
        groups = {name: group for name, group in groups.items() if name in alive or " " in name}
        before = step.after
    needed = set().union(*{id(group): group for group in groups.values()}.values())
    return Plan(
        {step: kept for step, kept in plan.statements.items() if kept and step in needed},
        {name: group for name, group in groups.items() if name in before.variables},
        {name: reason for name, reason in plan.lost.items() if name in before.variables},
        {name: source for name, source in plan.unrepeatable.items() if name in groups},
    )


def join_groups(
    groups: dict[str, set[Step]], step: Step, statements: list[Statement], before: State
) -> None:
    """Puts what `step` binds, shows or may change in one group, which needs all that it reads."""
    run, cell = step.run, parse(step.run.code)
    shows_view = bool(addresses(run.kept))
    inputs = cell.uses & groups.keys()
    uses = [(statement, name) for statement in statements for name in statement.uses & inputs]
    changed = [groups[use[1]] for use in uses if not effects.is_only_read(*use, before, shows_view)]
    members = [name for name, group in groups.items() if any(group is it for it in changed)]
    members += run.binds
    if shows_view:
        members.append(f"shown by {run.place}")
    elif cell.crates:
        # A room's first cell sets things up for the others.
        members.append(f"set up by {run.code}")
    groups |= dict.fromkeys(members, {step}.union(*(groups[name] for _, name in uses)))


def select_statements(step: Step, has_failed: bool, plan: Plan) -> list[Statement]:
    """The statements of `step` that are safe to replay. Updates `lost` and `unrepeatable`."""
    selected, state = [], step.after
    for statement in parse(step.run.code).statements:
        binds = statement.binds & step.run.binds
        outputs = binds | {it for it in statement.uses if effects.may_change(statement, it, state)}
        reason = get_first_reason(plan.lost, statement)
        if has_failed:
            reason = FAILED
        elif effects.may_write(statement, state):
            reason = NOT_REPEATED
        if reason:
            plan.lost |= dict.fromkeys(outputs, reason)
            continue
        selected.append(statement)
        source = get_first_reason(plan.unrepeatable, statement)
        source = source or effects.find_unrepeatable_input(statement, state)
        for name in binds:
            plan.lost.pop(name, None)
            plan.unrepeatable.pop(name, None)
        for name in outputs if source else ():
            # A hash map's own order is no part of its value.
            is_hash_map = effects.HASH_TYPE.search(state.types.get(name, ""))
            if source != effects.HASH_ORDER or not is_hash_map:
                plan.unrepeatable[name] = source
    return selected


def get_first_reason(reasons: dict[str, str], statement: Statement) -> str:
    return next((reasons[name] for name in sorted(statement.uses & reasons.keys())), "")
