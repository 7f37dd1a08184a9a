"""Static analysis of what a statement may read or change. When in doubt, it assumes an effect."""

import re

from cells import Statement, parse
from state import State

# labcore's own `save` knows when it is being replayed. These would do their work a second time.
WRITERS = {
    *("write", "create", "create_new", "options", "OpenOptions", "copy", "rename", "hard_link"),
    *("remove_file", "remove_dir", "remove_dir_all", "create_dir", "create_dir_all"),
    *("Command", "TcpStream", "UdpSocket", "SVGBackend"),
}
# Inputs that a replay cannot repeat, by the words that describe them to the student.
INPUTS = {
    "a file": {"fs", "File", "read_to_string", "read_dir", "Path", "PathBuf"},
    "the clock": {"Instant", "SystemTime", "UNIX_EPOCH"},
    "outside the notebook": {"env", "process", "RandomState", "spawn", "mpsc"},
}
HASH_ORDER = "the order of a hash map"
HASH_TYPE = re.compile(r"\bHash(Map|Set)\b")
ITERATION = re.compile(r"\bfor\b.*\bin\b|\.\s*(into_)?(iter|keys|values|drain|extend)|:#?\?")
# A function that uses one of these may change something whenever it is called.
SHARED_STATE = re.compile(r"\b(Cell|RefCell|Mutex|RwLock|Atomic\w+|Sender|static mut)\b")

# Types that cannot change through a shared reference, if their parameters cannot.
PLAIN_TYPES = {
    *(f"{kind}{bits}" for kind in "iuf" for bits in (8, 16, 32, 64, 128, "size")),
    *("bool", "char", "str", "static", "String", "Vec", "Option", "HashMap", "HashSet"),
    *("Stones", "Hexapawn", "TicTacToe", "ConnectFour", "NumberGame", "NumberTree", "PayoffTable"),
    *("Side", "Outcome", "Square", "PawnMove", "Dice", "Match", "Tally", "Record", "Standings"),
    *("Brain", "Network", "MoveTable", "Text", "Glasses"),
}
# Types whose clones share one trained state.
HANDLE_TYPES = {"Matchboxes", "Pupil", "Partners"}
# Methods of those two kinds of type that neither change the receiver nor return a handle on it.
READERS = (
    "len|iter|to_string|as_str|as_bytes|join|panel|games|rounds|chances|chance|weights|visits|boxes"
    "|favourite|heaviest|heaviest_moves|frozen|copy|brain|save|show_boxes|win_chance|diagnosis"
)


def find_external_names(statement: Statement, state: State) -> set[str]:
    """The library names that `statement` uses, also by way of definitions and imports."""
    names = set(state.reach(statement.uses) - state.definitions.keys() - state.variables.keys())
    for each in state.imports.values():
        if each.binds & names:
            # Of `use a::{b, c}`, only the `a`. But a new name could stand for any of them.
            names |= each.uses if " as " in each.source else each.uses - each.binds
    return {name.removeprefix("::") for name in names}


def join_reached_source(statement: Statement, state: State) -> str:
    """The source of `statement` and of every definition that it reaches."""
    keys = state.reach(statement.uses) & state.definitions.keys()
    return "\n".join([statement.source, *(state.definitions[key].source for key in keys)])


def may_write(statement: Statement, state: State) -> bool:
    # Nobody knows what another crate does.
    crates = {name.replace("-", "_") for name in state.crates} - {"labcore"}
    return bool(find_external_names(statement, state) & (WRITERS | crates))


def find_unrepeatable_input(statement: Statement, state: State) -> str:
    """Describes an input of `statement` that may differ in a replay, or returns an empty string."""
    names = find_external_names(statement, state)
    if found := next((words for words, sources in INPUTS.items() if names & sources), ""):
        return found
    source = join_reached_source(statement, state)
    types = " ".join(state.types.get(name, "") for name in statement.uses)
    return HASH_ORDER if HASH_TYPE.search(f"{source} {types}") and ITERATION.search(source) else ""


def uses_shared_state(statement: Statement, state: State) -> bool:
    """Whether a student's function that `statement` passes to labcore may have side effects."""
    makers = (state.makers[name].code for name in statement.uses & state.variables.keys())
    return any(map(SHARED_STATE.search, [join_reached_source(statement, state), *makers]))


def may_change(statement: Statement, name: str, state: State) -> bool:
    """Whether `statement` visibly assigns to the variable `name`, or calls a method that could."""
    changes = (
        rf"&mut +{name}\b|\b{name}(\.\w+|\[.*?\])* *[-+*/%]?=(?!=)"
        rf"|\b{name}\.(?!(clone|{READERS})\()\w+\("
    )
    return name in state.variables and bool(re.search(changes, statement.source))


def is_only_read(statement: Statement, name: str, state: State, shows_view: bool) -> bool:
    """True only if `statement` cannot change the variable `name`, nor keep a handle on it."""
    type_names = set(re.findall(r"\b[A-Za-z]\w*\b(?!::)", state.types.get(name, "Unknown")))
    if type_names & state.definitions.keys() or not type_names <= PLAIN_TYPES | HANDLE_TYPES:
        return False
    reads = rf"\A{name}\Z|\{{{name}[:}}]|\b{name}\s*\.\s*({READERS})\("
    if type_names <= PLAIN_TYPES:
        if not re.search(rf"\bmut\s+{name}\b", parse(state.makers[name].code).rust):
            return True
        reads += rf"|&{name}\b(?!\s*[.\[])"
    elif shows_view:
        return False
    return not re.search(rf"\b{name}\b", re.sub(reads, "", statement.source))
