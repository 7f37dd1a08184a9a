"""Matches rustc's diagnostics against the rules in `advice.toml`, which documents their format."""

import re
import tomllib
from pathlib import Path
from string import Template

from front import Json

RULES: list[Json] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["rule"]

# These two are about the kernel rather than about Rust, so marking has no use for them.
UNFINISHED_LET = (
    "This `let` is not finished: it needs a name, a value and a `;`, as in `let pile = 10;`."
)
NO_LINKER = (
    "A changed labcore or another crate needs a C compiler, and this computer has none: see "
    "Troubleshooting in the book."
)


def match_rules(code: str, message: str, marked_source: str = "") -> str:
    """The advice of the first rule that matches, or an empty string."""
    for rule in RULES:
        if (
            code in rule["codes"]
            and (in_message := re.search(rule.get("message", ""), message, re.ASCII))
            and (in_source := re.search(rule.get("source", ""), marked_source, re.ASCII))
        ):
            groups = in_message.groupdict() | in_source.groupdict()
            return Template(rule["advice"]).substitute(groups)
    return ""


BELOW_ZERO = match_rules("panic", "attempt to subtract with overflow")


def get_advice(diagnostic: Json, source: str) -> str:
    """The advice for one of rustc's JSON diagnostics about `source`, or an empty string."""
    spans, children = diagnostic.get("spans", []), diagnostic.get("children", [])
    lines = [
        diagnostic.get("message"),
        *(span["label"] for span in spans),
        *(child["message"] for child in children),
        *(span["suggested_replacement"] for child in children for span in child["spans"]),
    ]
    message = "\n".join(filter(None, lines))
    if message.startswith("linker `cc` not found"):
        return NO_LINKER
    primary = next((span for span in spans if span["is_primary"]), None)
    code = (diagnostic.get("code") or {}).get("code", "")
    return match_rules(code, message, mark_span(primary, source))


def mark_span(span: Json | None, source: str) -> str:
    """Encloses `span`, or the macro call that it comes from, in ⟦ and ⟧.

    The span's offsets refer to evcxr's generated file, so its lines are located by their text.
    """
    while span:
        if lines := span["text"]:
            text = "\n".join(line["text"] for line in lines)
            indent = len(text) - len(text.lstrip())
            start = lines[0]["highlight_start"] - 1 - indent
            end = len(text) - len(lines[-1]["text"]) + lines[-1]["highlight_end"] - 1 - indent
            # evcxr puts each statement on its own line, so `text` may be only part of a line.
            escaped = re.escape(text.strip()).replace("\\\n", r"\r?\n")
            patterns = [rf"(?m)^[ \t]*({escaped})\s*$", rf"(?<!\w)({escaped})(?!\w)"]
            if match := next(filter(None, (re.search(regex, source) for regex in patterns)), None):
                start, end = match.start(1) + start, match.start(1) + end
                return f"{source[:start]}⟦{source[start:end]}⟧{source[end:]}"
        span = (span["expansion"] or {}).get("span")
    return source
