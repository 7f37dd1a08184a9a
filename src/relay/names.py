"""Which names a piece of Rust uses, and which it binds. It need not be valid Rust."""

import re
from collections.abc import Iterator

from tree_sitter import Node

Names = frozenset[str]

COMMENTS = ("line_comment", "block_comment")
NAMES = ("identifier", "type_identifier", "shorthand_field_identifier")


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def below(node: Node) -> Iterator[Node]:
    """The node and all that is in it, in order, without comments."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node.type not in COMMENTS:
            yield node
            waiting.extend(reversed(node.children))


def tokens(node: Node) -> str:
    """The same for two pieces of code that differ only in comments and spacing."""
    return " ".join(text(each) for each in below(node) if not each.children)


def find_identifiers(pattern: Node | None) -> list[Node]:
    """The bare identifiers of a pattern: its bindings, and constants such as `None`."""
    if not pattern or pattern.type in ("scoped_identifier", "range_pattern", "macro_invocation"):
        return []
    if pattern.type in ("identifier", "shorthand_field_identifier"):
        return [pattern]
    skipped = [pattern.child_by_field_name(name) for name in ("type", "condition")]
    children = (child for child in pattern.named_children if child not in skipped)
    return [node for child in children for node in find_identifiers(child)]


def find_bindings(pattern: Node | None) -> list[Node]:
    """Where a pattern can fail to match, a capitalised identifier is taken to be a constant."""
    parent = pattern and pattern.parent
    if not pattern or not parent:
        return []
    can_fail = (
        parent.type in ("match_arm", "match_pattern", "let_condition")
        or parent.child_by_field_name("alternative")
        or any(node.type == "or_pattern" for node in below(pattern))
    )
    return [node for node in find_identifiers(pattern) if not (can_fail and text(node)[:1].isupper())]


def bound(pattern: Node | None) -> Names:
    """The variables that a pattern or a list of parameters makes."""
    return frozenset(map(text, find_bindings(pattern)))


def used(root: Node) -> Names:
    """The names that come from outside `root`.

    The `write` of `fs::write` is given as `::write`, and a call whose result is dropped as `play;`.
    """
    found: set[str] = set()
    waiting: list[tuple[Node, Names]] = [(root, frozenset())]
    while waiting:
        node, local = waiting.pop()
        if node.type in NAMES:
            before = node.prev_sibling
            sign = text(before) if before and not before.children else ""
            if sign == "::" and before and text(before.prev_sibling) not in ("crate", "super"):
                found.add(f"::{text(node)}")
            elif text(node) == "write" and text(node.next_sibling) == "!":
                found.add("write!")
            elif sign not in (".", "fn") and text(node) not in local:
                found.add(text(node))
        elif node.type == "string_content":
            found.update(set(re.findall(r"\{(\w+)[:}]", text(node))) - local)
        elif node.type not in COMMENTS:
            if node.type == "expression_statement" and node.children[0].type == "call_expression":
                called = text(node.children[0].child_by_field_name("function"))
                found.add(re.split(r"\W", called)[-1] + ";")
            pattern = node.child_by_field_name("pattern") or node.child_by_field_name("parameters")
            inner = local | bound(pattern)
            # In `let pile = pile - 1`, the second `pile` is still the old one.
            outside = None if node.type == "match_arm" else node.child_by_field_name("value")
            for child in node.children:
                waiting.append((child, local if child == outside else inner))
                if child.type in ("let_declaration", "let_condition"):
                    inner |= bound(child.child_by_field_name("pattern"))
                elif child.type == "function_item" and node.type == "block":
                    inner |= {text(child.child_by_field_name("name"))}
    return frozenset(found)
