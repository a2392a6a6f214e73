"""Parses pseudocode into a tree."""

import re
from typing import NamedTuple

TOKEN = re.compile(
    r"""\d+'[BFIU]                                    # a cast, such as 64'U
      | (?:\d+')?(?:0x[\da-fA-F]+|\d+(?:\.\d+)?)[FUL]*  # a number, such as 8'0xff or 0.5F
      | \w+ | \*\* | << | >> | <> | && | \|\| | \+: | [-+<>=!]= | \S""",
    re.VERBOSE,
)
# From the loosest to the tightest.
LEVELS = ["||", "&&", "|", "^", "&", "== != <>", "< <= > >=", "<< >>", "+ -", "* / %", "**"]
PRECEDENCE = {operator: rank for rank, level in enumerate(LEVELS) for operator in level.split()}
BLOCK_ENDS = {"", ")", "elsif", "else", "endif", "endfor"}


class Unsupported(Exception):
    """The pseudocode uses something that this evaluator lacks."""


class Node(NamedTuple):
    kind: str
    text: str = ""
    children: tuple["Node", ...] = ()


def parse(text: str) -> Node:
    parser = Parser(text)
    tree = parser.block()
    parser.expect("")
    return tree


class Parser:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = ["", *reversed(TOKEN.findall(re.sub("//.*", "", text)))]

    def peek(self) -> str:
        return self.tokens[-1]

    def take(self) -> str:
        return self.tokens.pop() if self.peek() else ""

    def accept(self, token: str) -> bool:
        return self.peek() == token and self.take() == token

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise Unsupported(f"expected `{token}` before `{self.peek()}`")

    def block(self) -> Node:
        statements = []
        while self.peek() not in BLOCK_ENDS:
            statements.append(self.statement())
            self.accept(";")
        return Node("block", "", tuple(statements))

    def statement(self) -> Node:
        if self.accept("if"):
            return self.conditional()
        if self.accept("for"):
            name = self.take()
            self.expect("in")
            first, last = self.expression(":"), self.expression("do")
            body = self.block()
            self.expect("endfor")
            return Node("for", name, (first, last, body))
        if self.accept("declare"):
            name = self.take()
            self.expect(":")
            self.take()
            return (
                Node("array", name, (self.expression("]"),)) if self.accept("[") else Node("block")
            )
        if self.accept("break"):
            return Node("break")
        if self.accept("return"):
            return Node("return", "", (self.expression(),))
        return self.assignment()

    def conditional(self) -> Node:
        condition, chosen = self.expression("then"), self.block()
        if self.accept("elsif"):
            return Node("if", "", (condition, chosen, self.conditional()))
        otherwise = self.block() if self.accept("else") else Node("block")
        self.expect("endif")
        return Node("if", "", (condition, chosen, otherwise))

    def assignment(self) -> Node:
        """A bare expression is returned, as at the end of a lambda."""
        left = self.expression()
        if self.peek() in ("+=", "-="):
            operator = self.take()[0]
            return Node("assign", "", (left, Node("binary", operator, (left, self.expression()))))
        if not self.accept("="):
            return Node("return", "", (left,))
        if self.accept("lambda"):
            self.expect("(")
            parameters = self.sequence(")")
            self.expect("(")
            body = self.block()
            self.expect(")")
            return Node("lambda", left.text, (*parameters, body))
        right = self.assignment()
        if right.kind == "return":
            return Node("assign", "", (left, *right.children))
        return Node("block", "", (right, Node("assign", "", (left, right.children[0]))))

    def expression(self, closer: str | None = None) -> Node:
        node = self.binary(0)
        if self.accept("?"):
            node = Node("choice", "", (node, self.expression(":"), self.expression()))
        if closer:
            self.expect(closer)
        return node

    def sequence(self, closer: str) -> tuple[Node, ...]:
        items = []
        while not self.accept(closer):
            items.append(self.expression())
            self.accept(",")
        return tuple(items)

    def binary(self, loosest: int) -> Node:
        node = self.unary()
        while PRECEDENCE.get(self.peek(), -1) >= loosest:
            operator = self.take()
            node = Node("binary", operator, (node, self.binary(PRECEDENCE[operator] + 1)))
        return node

    def unary(self) -> Node:
        if self.peek() in ("+", "-", "!", "~"):
            return Node("unary", self.take(), (self.unary(),))
        node = self.primary()
        while True:
            if self.accept("."):
                node = Node("view", self.take(), (node,))
            elif self.accept("["):
                node = self.subscript(node)
            else:
                return node

    def subscript(self, whole: Node) -> Node:
        first = self.expression()
        if self.accept("]"):
            return Node("index", "", (whole, first))
        return Node("slice", self.take(), (whole, first, self.expression("]")))

    def primary(self) -> Node:
        token = self.take()
        if token == "(":
            return self.expression(")")
        if token == "{":
            return Node("join", "", self.sequence("}"))
        if re.fullmatch(r"\d+'[BFIU]", token):
            self.expect("(")
            return Node("cast", token[-1].lower() + token[:-2], (self.expression(")"),))
        if token[:1].isdigit():
            return Node("number", token)
        if not token.isidentifier():
            raise Unsupported(f"unexpected `{token}`")
        return Node("call", token, self.sequence(")")) if self.accept("(") else Node("name", token)
