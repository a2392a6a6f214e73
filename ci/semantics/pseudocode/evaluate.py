"""Turns a tree of pseudocode into a Python function of its variables."""

import re
from collections.abc import Callable

from pseudocode import library
from pseudocode.library import CONSTANTS, Function, truth
from pseudocode.syntax import Node, Unsupported, parse
from pseudocode.values import BINARY, FALSE, TRUE, UNARY, Value, cast, field, literal, with_field

# An element of an array is a variable of its own, with a name such as "VGPR[3][0]".
Variables = dict[str, Value]
Expression = Callable[[Variables], Value]
Store = Callable[[Variables, Value], None]
# A statement gives None to go on, BREAK to leave a loop, or the value that it returns.
Statement = Callable[[Variables], Value | None]
BREAK = Value("u", 1, 0)


def translate(text: str, find_opcode: Callable[[str], Function]) -> Statement:
    """`find_opcode` serves the pseudocode that calls another instruction as a function."""
    return Translator(find_opcode).statement(parse(text))


def view_type(name: str) -> tuple[str, int]:
    if not (parts := re.fullmatch(r"([bfiu])(\d+)", name)):
        raise Unsupported(f"no type or field `{name}`")
    return parts[1].replace("b", "u"), int(parts[2])


def is_signed_zero(node: Node) -> bool:
    return node.kind == "unary" and node.children[0] == Node("number", "0.0")


class Translator:
    def __init__(self, find_opcode: Callable[[str], Function]) -> None:
        self.find_opcode = find_opcode
        self.functions = dict(library.FUNCTIONS)
        self.arrays = {"VGPR"}

    def statement(self, node: Node) -> Statement:
        match node:
            case Node("block", _, children):
                return sequence([self.statement(child) for child in children])
            case Node("assign", _, (Node("name", "ROUND_MODE"), mode)):
                toward_zero = mode.text == "ROUND_TOWARD_ZERO"
                self.functions["f32_to_f16"] = library.to_half(toward_zero)
            case Node("assign", _, (target, source)):
                store, value = self.store(target), self.expression(source)
                return lambda variables: store(variables, value(variables))
            case Node("if", _, (condition, chosen, otherwise)):
                test, yes, no = (
                    self.expression(condition),
                    self.statement(chosen),
                    self.statement(otherwise),
                )
                return lambda variables: (yes if test(variables).bits else no)(variables)
            case Node("for", name, (first, last, body)):
                return loop(
                    name, self.expression(first), self.expression(last), self.statement(body)
                )
            case Node("return", _, (result,)):
                return self.expression(result)
            case Node("break"):
                return lambda _: BREAK
            case Node("array", name):
                self.arrays.add(name)
            case Node("lambda", name, (*parameters, body)):
                names, run = [parameter.text for parameter in parameters], self.statement(body)
                self.functions[name] = lambda *values: (
                    run(dict(zip(names, values, strict=True))) or FALSE
                )
        return lambda _: None

    def expression(self, node: Node) -> Expression:
        if node.kind in ("name", "view"):
            path = ".".join(part.text for part in (*node.children, node))
            if constant := CONSTANTS.get(path):
                return lambda _: constant
        if node.kind == "name":
            return lambda variables: variables[node.text]
        if element := self.element(node):
            return lambda variables: variables[element(variables)]
        if node.kind in ("index", "slice"):
            whole, bounds = self.expression(self.container(node)), self.bounds(node)
            return lambda variables: field(whole(variables), *bounds(variables))
        return self.operation(node, [self.expression(child) for child in node.children])

    def operation(self, node: Node, parts: list[Expression]) -> Expression:
        match node.kind, node.text, parts:
            case "number", text, _:
                number = literal(text)
                return lambda _: number
            case "view" | "cast", text, [whole]:
                kind, width = view_type(text)
                return lambda variables: cast(kind, width, whole(variables))
            case "unary", text, [operand]:
                unary = UNARY[text]
                return lambda variables: unary(operand(variables))
            case "binary", "&&", [left, right]:
                return lambda variables: right(variables) if left(variables).bits else FALSE
            case "binary", "||", [left, right]:
                return lambda variables: TRUE if left(variables).bits else right(variables)
            case "binary", "==", [left, right] if is_signed_zero(node.children[1]):
                return lambda variables: truth(left(variables).bits == right(variables).bits)
            case "binary", text, [left, right] if text in BINARY:
                binary = BINARY[text]
                return lambda variables: binary(left(variables), right(variables))
            case "choice", _, [test, yes, no]:
                return lambda variables: (yes if test(variables).bits else no)(variables)
            case "join", _, _:
                return lambda variables: join([part(variables) for part in parts])
            case "call", name, _:
                function = self.functions.get(name) or self.find_opcode(name)
                return lambda variables: function(*[part(variables) for part in parts])
        raise Unsupported(f"no operator `{node.text}`")

    def element(self, node: Node) -> Callable[[Variables], str] | None:
        """The name of the variable, if `node` is one or is an element of an array."""
        if node.kind == "name":
            return lambda _: node.text
        if node.kind != "index":
            return None
        whole, position = node.children
        if whole.text not in self.arrays and whole.children[:1] != (Node("name", "VGPR"),):
            return None
        array, index = self.element(whole), self.expression(position)
        return array and (lambda variables: f"{array(variables)}[{index(variables).bits}]")

    def container(self, node: Node) -> Node:
        """What a slice is cut from. It may reach past a view, as `S0.u32[63 : 32]` does."""
        whole = node.children[0]
        return whole.children[0] if whole.kind == "view" else whole

    def bounds(self, node: Node) -> Callable[[Variables], tuple[int, int]]:
        first, last = self.expression(node.children[1]), self.expression(node.children[-1])
        if node.text == "+:":
            return lambda variables: (
                (low := first(variables).bits) + last(variables).bits - 1,
                low,
            )
        if node.kind == "index":
            return lambda variables: (first(variables).bits,) * 2
        return lambda variables: (first(variables).bits, last(variables).bits)

    def store(self, node: Node) -> Store:
        if element := self.element(node):
            return lambda variables, value: variables.__setitem__(element(variables), value)
        if node.kind == "join":
            return self.store_parts(node.children)
        if node.kind == "view":
            kind, width = view_type(node.text)
            store = self.store_bits(node.children[0], lambda _: (width - 1, 0))
            return lambda variables, value: store(variables, cast(kind, width, value))
        return self.store_bits(self.container(node), self.bounds(node))

    def store_bits(self, node: Node, bounds: Callable[[Variables], tuple[int, int]]) -> Store:
        load, store = self.expression(node), self.store(node)

        def replace(variables: Variables, value: Value) -> None:
            high, low = bounds(variables)
            try:
                whole = load(variables)
            except KeyError:  # A temporary comes into being when a part of it is first set.
                whole = FALSE
            store(variables, with_field(whole, low, high - low + 1, value.bits))

        return replace

    def store_parts(self, views: tuple[Node, ...]) -> Store:
        parts = [(self.store(view), view_type(view.text)[1]) for view in reversed(views)]

        def distribute(variables: Variables, value: Value) -> None:
            bits = value.bits
            for store, width in parts:
                store(variables, Value("u", width, bits))
                bits >>= width

        return distribute


def sequence(statements: list[Statement]) -> Statement:
    def run(variables: Variables) -> Value | None:
        for statement in statements:
            if result := statement(variables):
                return result
        return None

    return run


def loop(name: str, first: Expression, last: Expression, body: Statement) -> Statement:
    def run(variables: Variables) -> Value | None:
        for index in range(first(variables).bits, last(variables).bits + 1):
            variables[name] = Value("i", 32, index)
            if result := body(variables):
                return None if result is BREAK else result
        return None

    return run


def join(parts: list[Value]) -> Value:
    bits = 0
    for part in parts:
        bits = bits << part.width | part.bits
    return Value("u", sum(part.width for part in parts), bits)
