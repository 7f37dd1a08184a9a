"""Rewrites valid Rust that evcxr mishandles. It is idempotent, and preserves line numbers."""

from names import COMMENTS, below, find_bindings, find_identifiers, text
from tree_sitter import Node

# evcxr silently skips a `let` that binds one of these, which tree-sitter takes for identifiers.
KEYWORDS = {
    *("abstract", "as", "async", "await", "become", "break", "const", "continue", "do", "dyn"),
    *("else", "enum", "extern", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop"),
    *("macro", "match", "mod", "move", "override", "priv", "pub", "return", "static", "struct"),
    *("trait", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while"),
    "yield",
}


def rewrite_for_evcxr(block: Node, source: bytes) -> bytes:
    """`block` holds the cell's statements, and its offsets refer to `source`."""
    insertions: list[tuple[int, str]] = []
    nodes = [node for node in block.named_children if node.type not in COMMENTS]
    attributes: list[Node] = []
    for node in nodes:
        if node.type == "attribute_item":
            attributes.append(node)
            continue
        start = (attributes or [node])[0].start_byte
        if node.type == "macro_definition" and "macro_export" not in "".join(map(text, attributes)):
            # evcxr emits items in hash order. An exported macro is in scope before its definition.
            insertions.append((node.start_byte, "#[macro_export] "))
        elif node.type == "let_declaration" and is_misread_by_evcxr(node):
            before, after = wrap_let(node)
            insertions += [(start, before), (node.end_byte, after)]
        attributes = []
    if call := get_main_call(nodes):
        insertions.append((nodes[-1].end_byte, call))
    for offset, inserted in reversed(insertions):
        source = source[:offset] + inserted.encode() + source[offset:]
    return source


def is_misread_by_evcxr(declaration: Node) -> bool:
    """evcxr stores a constant such as `None` as a variable, and overlooks bindings after an `@`."""
    pattern = declaration.child_by_field_name("pattern")
    if not pattern or declaration.has_error or not declaration.child_by_field_name("value"):
        return False
    if text(pattern) in KEYWORDS:
        return True
    has_constant = len(find_identifiers(pattern)) > len(find_bindings(pattern))
    return has_constant or any(node.type == "captured_pattern" for node in below(pattern))


def wrap_let(declaration: Node) -> tuple[str, str]:
    """The text before and after `declaration` that hides it in a block, and exports its bindings."""
    is_mutable = {
        text(node): text(node.prev_sibling) == "mut"
        and not text(node.parent).startswith("ref")
        or text(node.parent and node.parent.prev_sibling) == "mut"
        for node in find_bindings(declaration.child_by_field_name("pattern"))
        if text(node) not in KEYWORDS
    }
    pattern = "".join(f"{'mut ' * mutable}{name}," for name, mutable in is_mutable.items())
    values = "".join(f"{name}," for name in is_mutable)
    return f"let ({pattern}) = {{ ", f" ({values}) }};"


def get_main_call(nodes: list[Node]) -> str:
    """A statement that runs `main`, if `nodes` are a whole program: items only, with a `main`."""
    item_types = ("_item", "use_declaration", "macro_definition", "extern_crate_declaration")
    if any(node.has_error or not node.type.endswith(item_types) for node in nodes):
        return ""
    for node in nodes:
        name, parameters = map(node.child_by_field_name, ("name", "parameters"))
        if text(name) == "main" and parameters and not parameters.named_children:
            returns_result = "Result" in text(node.child_by_field_name("return_type"))
            return " main()?;" if returns_result else " main();"
    return ""
