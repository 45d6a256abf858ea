"""Renames what a C file keeps to itself, so that many files can be compiled as one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\#\s*include[^\n]*"""
    r"|\d[\w.]*|\w+|->|\\\n|\n|\S",
    re.DOTALL,
)
TAG_WORDS = ("struct", "union", "enum")
PRIVATE_WORDS = ("static", "typedef", "WT_INLINE")
# These take the name of a member as their second argument.
MEMBER_MACROS = re.compile(r"offsetof|WT_\w*FIELD")


@dataclass
class Token:
    text: str
    start: int
    in_directive: bool


def is_name(text: str) -> bool:
    return text[0].isalpha() or text[0] == "_"


def tokenize(source: str) -> list[Token]:
    """Everything but comments and line breaks."""
    tokens = []
    in_directive = False
    for match in TOKEN.finditer(source):
        text = match.group()
        in_directive = text != "\n" and (in_directive or text[0] == "#")
        if not text.startswith(("\n", "\\\n", "//", "/*")):
            tokens.append(Token(text, match.start(), in_directive))
    return tokens


def declarations(words: list[str]) -> Iterator[list[str]]:
    """Those at file scope. A function's body is left out."""
    start = 0
    depth = 0
    body_at = None
    for at, word in enumerate(words):
        if word == "{" and depth == 0 and words[at - 1] == ")" and "=" not in words[start:at]:
            body_at = at
        depth += (word == "{") - (word == "}")
        if depth == 0 and (word == ";" or (word == "}" and body_at is not None)):
            yield words[start:body_at or at] + [";"]
            start, body_at = at + 1, None


def declared_name(declaration: list[str]) -> str | None:
    depth = 0
    for at, word in enumerate(declaration[:-1]):
        following = declaration[at + 1]
        is_macro_call = word.startswith("WT_") and following == "("
        is_pointer = depth == 1 and declaration[at - 2:at] == ["(", "*"] and following == ")"
        returns_pointer = following == "(" and declaration[at + 2] == "*"
        if is_pointer or (depth == 0 and is_name(word) and following in "([=;"
                          and not is_macro_call and not returns_pointer):
            return word
        depth += (word in "({") - (word in ")}")
    return None


def tags_and_constants(declaration: list[str]) -> Iterator[str]:
    in_enum = False
    for at, word in enumerate(declaration[:-2]):
        if word in TAG_WORDS and declaration[at + 2] == "{":
            yield declaration[at + 1]
        if word == "{":
            in_enum = "enum" in declaration[max(at - 2, 0):at]
        if in_enum and word in "{," and is_name(declaration[at + 1]):
            yield declaration[at + 1]
        in_enum = in_enum and word != "}"


def private_names(tokens: list[Token]) -> set[str]:
    names: set[str] = set()
    for declaration in declarations([token.text for token in tokens if not token.in_directive]):
        names.update(tags_and_constants(declaration))
        if any(word in PRIVATE_WORDS for word in declaration[:3]):
            names.add(declared_name(declaration) or "")
    return {name for name in names if name and is_name(name)}


def member_positions(tokens: list[Token]) -> Iterator[int]:
    """Members have a name space of their own, so they keep their names."""
    words = [token.text for token in tokens] + [""]
    in_record = [False]
    for at, word in enumerate(words[:-1]):
        if word == "{":
            in_record.append(any(before in ("struct", "union") for before in words[at - 2:at]))
        elif word == "}" and len(in_record) > 1:
            in_record.pop()
        elif words[at - 1] in (".", "->"):
            yield at
        elif in_record[-1] and (words[at + 1] in (";", "[", ":", ",")
                                or words[at - 2:at] == ["(", "*"]):
            yield at
        elif words[at - 1] == "," and MEMBER_MACROS.fullmatch(words[at - 4]):
            yield at


def prefix_private_names(source: str, prefix: str, shared_tags: set[str]) -> str:
    """`shared_tags` are those that a header declares and this file may complete."""
    tokens = tokenize(source)
    names = private_names(tokens) - shared_tags
    members = set(member_positions(tokens))
    pieces = []
    done = 0
    for at, token in enumerate(tokens):
        if token.text in names and at not in members:
            pieces += [source[done:token.start], prefix.upper() if token.text.isupper() else prefix]
            done = token.start
    return "".join(pieces) + source[done:]
