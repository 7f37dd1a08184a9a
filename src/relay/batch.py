"""Joins consecutive cell runs into one program, because compiling is most of a replay's cost."""

import itertools
from dataclasses import dataclass

from cells import Statement
from events import Step
from state import State
from views import addresses

WAIT = "matchbox_lab_replay::wait_for_step()"


@dataclass
class Batch:
    steps: list[Step]
    # The last resort for a single step: no closure, in which `.await` would not compile.
    is_plain: bool = False


def split_into_batches(statements: dict[Step, list[Statement]]) -> list[Batch]:
    """Each batch is compiled in the state after its last step."""
    batches: list[Batch] = []
    for step in reversed(statements):
        if batches and is_equivalent(step.after, batches[-1].steps[0].after, statements[step]):
            batches[-1].steps.append(step)
        else:
            batches.append(Batch([step]))
    return [Batch(batch.steps[::-1]) for batch in reversed(batches)]


def is_equivalent(state: State, later: State, statements: list[Statement]) -> bool:
    """Whether `statements` mean the same in `later` as in their own `state`."""
    names = {name for statement in statements for name in statement.uses}
    # A method call does not name the type or the `impl` that it uses.
    names |= {key for key, it in state.definitions.items() if it.extends or it.shape}
    reached = state.reach(frozenset(names))
    new_imports = [later.imports[line] for line in later.imports.keys() - state.imports.keys()]
    return (
        state.crates.items() <= later.crates.items()
        and all(state.definitions.get(name) == later.definitions.get(name) for name in reached)
        and not any("*" in each.source or each.binds & reached for each in new_imports)
    )


def generate_program(
    batch: Batch, statements: dict[Step, list[Statement]], attempted: set[Step]
) -> tuple[str, list[int]]:
    """The program, and the number to answer each of its waits with.

    It waits before each step and at its end. Steps that bind nothing, or are in `attempted`, are the
    arms of a loop, so that a cell that was run many times is compiled once.
    """
    lines, numbers = [], []
    last_number = itertools.count(1)

    def is_arm(step: Step) -> bool:
        return not batch.is_plain and (step in attempted or not step.run.binds)

    for are_arms, steps in itertools.groupby(batch.steps, is_arm):
        sources = [generate_step(step, statements[step]) for step in steps]
        if not are_arms:
            lines += [f"{WAIT};\n{source}" for source in sources]
            numbers += [0] * len(sources)
            continue
        arms = {source: next(last_number) for source in dict.fromkeys(sources)}
        calls = {it: f"matchbox_lab_replay::attempt(|| {{\n{it}\nOk(()) }})" for it in arms}
        numbers += [arms[source] for source in sources]
        if len(arms) == len(sources):
            # Outside a loop, a step may move a variable.
            lines += [f"{WAIT};\n{calls[source]};" for source in sources]
        else:
            body = "".join(f"{number} => {calls[source]},\n" for source, number in arms.items())
            lines.append(f"for _ in 0..{len(sources)} {{ match {WAIT} {{\n{body}_ => {{}} }} }}")
    return "\n".join([*lines, f"{WAIT};"]), [*numbers, 0]


def generate_step(step: Step, statements: list[Statement]) -> str:
    """A cell's last value is displayed only if that starts a view's listener."""
    *sources, last = (statement.source for statement in statements)
    if not last.endswith(";"):
        last = f"({last}).evcxr_display();" if addresses(step.run.kept) else f"let _ = &({last});"
    return "\n".join([*sources, last])
