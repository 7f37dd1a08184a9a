"""Drops the events of a record that no variable, view or definition depends on any more."""

from dataclasses import replace

from events import Click, Event, Step, append_event
from plan import plan_replay
from state import Run, State
from views import addresses

# One item of a state: the name of a field of `State`, and a key in it.
Slot = tuple[str, str]
# What the compiler is given for a replayed run.
SOURCE_FIELDS = ("crates", "imports", "definitions")
# A run's effect can depend on runs that it has superseded, as an eviction does on the definition.
MAX_DEPTH = 3


def compact(events: list[Event]) -> list[Event]:
    """A subsequence of `events` that gives the same final state and the same replay."""
    rebuilt = rebuild_steps(events)
    plan = plan_replay(rebuilt)
    writers_before, final_writers = find_writers(rebuilt)
    needed = {step.run for step in plan.statements}
    tokens = {address["token"] for run in needed for address in addresses(run.kept)}
    runs = needed | set(final_writers.values())
    for run in needed:
        runs |= {it for (name, _), it in writers_before[run].items() if name in SOURCE_FIELDS}
    expected = summarize(rebuilt)
    for _ in range(MAX_DEPTH):
        kept = [it for it in events if (it.run in runs if isinstance(it, Step) else it.view in tokens)]
        if len(kept) == len(events) or summarize(rebuild_steps(kept)) == expected:
            return kept
        runs |= {writer for run in runs for writer in writers_before[run].values()}
    return events


def rebuild_steps(events: list[Event]) -> list[Event]:
    """The runs of `events`, with the states that loading only those from a file would give."""
    rebuilt: list[Event] = []
    state = State()
    for event in events:
        if not isinstance(event, Click):
            state = append_event(rebuilt, event.run, state)
    return rebuilt


def flatten_state(state: State) -> dict[Slot, object]:
    live_makers = {name: state.makers[name] for name in state.variables}
    fields = vars(replace(state, makers=live_makers, types={}))
    return {(name, key): value for name, items in fields.items() for key, value in items.items()}


def find_writers(steps: list[Event]) -> tuple[dict[Run, dict[Slot, Run]], dict[Slot, Run]]:
    """The run that last set or removed each slot: before each run, and at the end."""
    writers_before: dict[Run, dict[Slot, Run]] = {}
    writers: dict[Slot, Run] = {}
    old: dict[Slot, object] = {}
    view_cells: dict[Slot, object] = {}
    for step in (step for step in steps if isinstance(step, Step)):
        run = step.run
        view_cells = {slot: it for slot, it in view_cells.items() if slot[1] not in run.cleared}
        if addresses(run.kept):
            view_cells["view", run.place] = run
        new = flatten_state(step.after) | view_cells
        writers_before[run] = writers
        writers = writers | {slot: run for slot in old | new if old.get(slot) != new.get(slot)}
        old = new
    return writers_before, writers


def summarize(steps: list[Event]) -> object:
    """All that a user could observe of a record: its final state, and what a replay would do."""
    plan = plan_replay(steps)
    replayed = [
        (step.run, statements, [getattr(step.after, name) for name in SOURCE_FIELDS])
        for step, statements in plan.statements.items()
    ]
    state = steps[-1].after if steps and isinstance(steps[-1], Step) else State()
    return flatten_state(state), replayed, plan.lost, plan.unrepeatable
