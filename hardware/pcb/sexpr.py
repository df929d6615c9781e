"""KiCad's file syntax: nested lists of bare words and quoted strings."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r'[()]|"(?:[^"\\]|\\.)*"|[^\s()]+')


class Quoted(str):
    """A string that is written in quotes."""


class Node:
    """One list, such as `(at 1 2 90)`: a tag, then words and further lists."""

    def __init__(self, tag: str, *items: "Node | str | float") -> None:
        self.tag = tag
        self.items = [_number(i) if isinstance(i, int | float) else i for i in items]

    @property
    def words(self) -> list[str]:
        return [item for item in self.items if isinstance(item, str)]

    @property
    def numbers(self) -> list[float]:
        return [float(word) for word in self.words]

    @property
    def name(self) -> str:
        return self.words[0]

    @property
    def children(self) -> list["Node"]:
        return [item for item in self.items if isinstance(item, Node)]

    def all(self, tag: str) -> list["Node"]:
        return [child for child in self.children if child.tag == tag]

    def __getitem__(self, tag: str) -> "Node":
        return self.all(tag)[0]

    def text(self, depth: int = 0) -> str:
        gap = "\n" + "\t" * (depth + 1) if depth < 2 else " "
        parts = (
            gap + item.text(depth + 1) if isinstance(item, Node) else " " + _word(item)
            for item in self.items
        )
        return f"({self.tag}{''.join(parts)})"


def parse(text: str) -> Node:
    tokens = iter(_TOKEN.findall(text))
    next(tokens)
    return _list(tokens)


def _list(tokens: Iterator[str]) -> Node:
    node = Node(next(tokens))
    while (token := next(tokens)) != ")":
        if token == "(":
            node.items.append(_list(tokens))
        elif token.startswith('"'):
            node.items.append(Quoted(re.sub(r"\\(.)", _unescape, token[1:-1])))
        else:
            node.items.append(token)
    return node


def _unescape(match: re.Match[str]) -> str:
    return "\n" if match[1] == "n" else match[1]


def _word(word: str) -> str:
    if not isinstance(word, Quoted):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _number(value: float) -> str:
    return f"{round(value, 4) + 0:.4f}".rstrip("0").rstrip(".")
