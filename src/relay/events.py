"""The entries of a notebook's record. They compare by identity."""

from dataclasses import dataclass

from front import Json
from state import Run, State


@dataclass(eq=False)
class Click:
    # The view's token.
    view: str
    # What its page asked for. `None` if that hung or crashed.
    request: Json | None
    # Whether the view carried it out. Version 1 did not record that.
    applied: bool | None = None
    # How many times in a row it was made, as the steps of an animation are.
    count: int = 1


@dataclass(eq=False)
class Step:
    run: Run
    after: State


Event = Step | Click


def append_event(events: list[Event], entry: Run | Click, state: State) -> State:
    """Appends `entry`, or counts it as a repeat of the last click. Returns the state after it."""
    last = events[-1] if events else None
    if isinstance(entry, Run):
        state = state.after(entry)
        events.append(Step(entry, state))
    elif isinstance(last, Click) and vars(last) | {"count": 0} == vars(entry) | {"count": 0}:
        last.count += entry.count
    else:
        events.append(entry)
    return state
