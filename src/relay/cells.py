"""Splits a cell as evcxr does: into its commands, imports, definitions and statements."""

import functools
import hashlib
import re
from dataclasses import dataclass, field, replace

import tree_sitter_rust
from names import COMMENTS, Names, below, bound, text, tokens, used
from rewrite import rewrite_for_evcxr
from tree_sitter import Language, Node, Parser

PARSER = Parser(Language(tree_sitter_rust.language()))

TYPES = ("struct_item", "enum_item", "union_item", "type_item", "trait_item", "mod_item")
NAMED = (*TYPES, "function_item", "const_item", "static_item", "macro_definition")
UNNAMED = ("impl_item", "foreign_mod_item")
IMPORTS = ("use_declaration", "extern_crate_declaration", "inner_attribute_item")
HEAD = re.compile(r"(?:(?: *:(?!:).*|//.*|[ \t\r]*)(?:\n|\Z))*")
MEANT = re.compile(r"\b(?:fn|def|struct|enum|const|static|trait|mod)\s+(\w+)")


def nothing_called(key: str) -> str:
    """evcxr keeps this under `key`, in place of what it had there. The compiler never sees it."""
    return f"#[cfg(false)] fn {key}() {{}}"


@dataclass(frozen=True)
class Definition:
    """What evcxr keeps under one key: a named item, and any `impl`s that come next after it."""

    key: str
    source: str
    tokens: str = ""
    # No two definitions may both declare `roll`, or `impl Game for Chomp`, or `Chomp::new`.
    declares: Names = frozenset()
    # The types and traits that its `impl`s belong to.
    extends: Names = frozenset()
    uses: Names = frozenset()
    # Whatever in it decides how a value lies in memory.
    shape: str = ""
    is_constant: bool = False

    @property
    def title(self) -> str:
        return self.key if self.key in self.declares else min(self.declares, default=self.key)


@dataclass(frozen=True)
class Statement:
    source: str
    uses: Names
    binds: Names


@dataclass
class Cell:
    # The commands, such as `:dep`, and the comments and blank lines among them.
    head: str
    # The Rust as it was typed, and as evcxr gets it. They have the same lines.
    original: str
    rust: str
    imports: list[Statement] = field(default_factory=list)
    definitions: dict[str, Definition] = field(default_factory=dict)
    statements: list[Statement] = field(default_factory=list)
    # The key for `impl`s that come before any named item, which evcxr could never replace.
    anchor: str = ""
    # What it declares or, if it is not Rust at all, seems to.
    declares: Names = frozenset()
    # evcxr skips a last `let` that has no `;`, or blames its type.
    ends_in_a_let: bool = False

    @property
    def commands(self) -> list[str]:
        return [line.strip() for line in self.head.split("\n") if line.strip().startswith(":")]

    @property
    def crates(self) -> dict[str, str]:
        found = (re.match(r":dep +([^\s=]+)", line) for line in self.commands)
        return {match[1]: match.string for match in found if match}

    @property
    def binds(self) -> Names:
        return frozenset().union(*(statement.binds for statement in self.statements))

    @property
    def uses(self) -> Names:
        """The names that its statements need from elsewhere."""
        names: Names = frozenset()
        for statement in reversed(self.statements):
            names = (names - statement.binds) | statement.uses
        return names


def parse_block(source: bytes) -> tuple[Node, Node | None]:
    """The syntax tree of `source`, and the block that it begins with, unless that is malformed."""
    root = PARSER.parse(source).root_node
    block = next((node for node in below(root) if node.type == "block"), None)
    return root, block if block and block.start_byte == 0 else None


@functools.cache
def parse(code: str) -> Cell:
    head = match[0] if (match := HEAD.match(code)) else ""
    original = code[len(head) :]
    braced = f"{{{original}\n}}".encode(errors="replace")
    root, block = parse_block(braced)
    if block and (rewritten := rewrite_for_evcxr(block, braced)) != braced:
        braced = rewritten
        root, block = parse_block(braced)
    cell = Cell(head, original, braced[1:-2].decode())
    attributes: list[Node] = []
    last: Definition | None = None
    for node in block.named_children if block else []:
        if node.type in COMMENTS:
            continue
        attributes.append(node)
        if node.type == "attribute_item":
            continue
        parts, attributes = attributes, []
        source = "\n".join(map(text, parts))
        name = text(node.child_by_field_name("name"))
        if node.type == "macro_definition":
            # evcxr attaches no `impl` to a macro, so `last` stays as it is.
            cell.definitions[name] = extended(Definition(name, ""), parts)
            continue
        if node.type in NAMED:
            last = Definition(name, "")
        elif node.type in UNNAMED and last is None:
            header = "".join(sorted(declared_by(node))) or source
            cell.anchor = f"impl_{hashlib.sha256(header.encode()).hexdigest()[:8]}"
            last = Definition(cell.anchor, nothing_called(cell.anchor) + "\n")
        if last and node.type in (*NAMED, *UNNAMED):
            last = cell.definitions[last.key] = extended(last, parts)
        elif node.type in IMPORTS:
            ends = frozenset(re.findall(r"(\w+)\s*[,;}]", source))
            cell.imports.append(Statement(source, used(node), ends))
        else:
            pattern = (
                node.child_by_field_name("pattern") if node.type == "let_declaration" else None
            )
            cell.statements.append(Statement(source, used(node), bound(pattern)))
    cell.declares = frozenset().union(*(each.declares for each in cell.definitions.values()))
    if root.has_error and not cell.declares:
        cell.declares = frozenset(MEANT.findall(tokens(root)))
    cell.ends_in_a_let = root.has_error and ends_in_a_let(root)
    return cell


def ends_in_a_let(root: Node) -> bool:
    depth, is_in_let, before = 0, False, ""
    for token in (text(node) for node in below(root) if not node.children):
        depth += (token in ("{", "(", "[")) - (token in ("}", ")", "]"))
        if depth == 1 and token in ("let", ";"):
            is_in_let = token == "let" and before not in ("if", "while", "&&")
        before = token
    return is_in_let and depth == 0


def declared_by(item: Node) -> set[str]:
    if item.type in NAMED:
        return {text(item.child_by_field_name("name"))}
    owner, body = text(item.child_by_field_name("type")), item.child_by_field_name("body")
    if trait := item.child_by_field_name("trait"):
        return {f"impl {text(trait)} for {owner}"}
    members = (text(each.child_by_field_name("name")) for each in (body.children if body else []))
    return {f"{owner}::{name}" if owner else name for name in members if name}


def extended(definition: Definition, parts: list[Node]) -> Definition:
    """Adds an item to a definition. Its attributes come first among the `parts`."""
    item = parts[-1]
    shape = [part for part in parts[:-1] if "repr" in text(part)]
    owners = []
    if item.type in TYPES:
        shape.append(item)
    elif item.type == "impl_item":
        # A game's `type Move` is part of every machine and match of that game.
        shape += [node for node in below(item) if node.type == "type_item"]
        owners = [node for name in ("type", "trait") if (node := item.child_by_field_name(name))]
    return replace(
        definition,
        source=definition.source + "".join(f"{text(part)}\n" for part in parts),
        tokens=" ".join([definition.tokens, *map(tokens, parts)]),
        declares=definition.declares | declared_by(item),
        extends=definition.extends.union(*map(used, owners)),
        uses=definition.uses | used(item),
        shape="\n".join([definition.shape, *map(tokens, shape)]).strip(),
        is_constant=definition.is_constant or item.type == "const_item",
    )
