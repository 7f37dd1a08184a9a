"""What labcore can only guess at, and the student's source makes plain."""

import re

from cells import Cell
from errors import Failure
from front import Json
from state import Origin, State

RESULT = "application/vnd.matchbox-lab.check+json"
# labcore's calls that are made to change something, and may refuse.
ACTIONS = {"play", "click", "slide", "save", "fill_down_with"}
HANDLING = re.compile(r"\b(is_ok|is_err|ok|err|unwrap_or\w*|match)\b|\blet\s+(Ok|Err|_)\b")


def better_than(data: Json, origin: Origin) -> Failure | None:
    """A truer verdict than this check's, if there is one."""
    check = data.get(RESULT, {})
    name = check.get("exercise")
    if name not in origin:
        return None
    unfinished = sorted(key for key, each in origin.items() if " todo ! " in each.tokens)
    if check["result"] == "not tried" and unfinished and name not in unfinished:
        helper = origin[unfinished[0]].title
        why = f"`{name}` uses `{helper}`, which still has a `todo!()`. Finish `{helper}` first."
        return Failure("Waiting", why, is_about_answer=True)
    has_a_loop = any(re.search(r" (loop|while) ", each.tokens) for each in origin.values())
    if "gave no answer" in check["message"] and name in origin[name].uses and not has_a_loop:
        why = f"`{name}` keeps calling itself, and never answers. Each call must be about a smaller problem."
        return Failure("Error", why, is_about_answer=True)
    return None


def handles_refusals(cell: Cell, state: State) -> bool:
    """Whether a cell asks if its moves were refused, and ignores none of them."""
    reached = state.reach(cell.uses)
    sources = [cell.rust, *(it.source for key, it in state.definitions.items() if key in reached)]
    may_fail = re.findall(r"fn\s+(\w+)[^{;]*->[^{;]*Result", "".join(sources))
    is_ignored = any(f"{name};" in reached for name in [*ACTIONS, *may_fail])
    return not is_ignored and any(map(HANDLING.search, sources))
