"""The ways to write an opcode as an instruction: encodings, kinds of operand and modifiers."""

import re
from collections.abc import Iterator
from random import Random

import samples
from opcodes.manual import Field, Opcode
from opcodes.operand import Operand, Part
from opcodes.wave import Pair, register
from pseudocode.values import real
from toolchain import Target

SELECTIONS = {
    "DWORD": (0, 32),
    **{f"WORD_{index}": (16 * index, 16) for index in range(2)},
    **{f"BYTE_{index}": (8 * index, 8) for index in range(4)},
}
SHORT_ENCODINGS = {"VOP1", "VOP2", "VOPC"}


class Form:
    """An instruction. It starts with whole registers as its operands, and its methods vary it."""

    def __init__(self, opcode: Opcode, encoding: str, target: Target, random: Random) -> None:
        self.opcode, self.encoding, self.target, self.random = opcode, encoding, target, random
        self.short = encoding in SHORT_ENCODINGS
        self.suffix = "" if len(opcode.encodings) == 1 else "_e32" if self.short else "_e64"
        self.modifiers: list[str] = []
        self.variables: dict[str, int] = {}  # Fields of the instruction that the pseudocode reads.
        self.destination: Operand | None = None
        self.sources: list[Operand] = []
        self.mask_in: Pair | None = None
        self.mask_out: Pair | None = None
        self.literal_at: int | None = None
        self._add_operands()
        self._add_masks()
        if re.match("v_permlanex?16_b32", opcode.name):
            self._list("op_sel", [True, False])  # Reads inactive lanes too, as the pseudocode does.
        if found := re.search(r"SIMM\d+\.f(\d+)", opcode.pseudocode):
            self.literal_at = 2 if "mk_" in opcode.name else 3
            literal = samples.floating(random, int(found[1]), signalling=False)
            self.variables = {"SIMM16": literal, "SIMM32": literal}

    def __str__(self) -> str:
        masks_out, masks_in = (
            [] if pair is None else [register(pair, False, self.target.lanes)]
            for pair in (self.mask_out, self.mask_in)
        )
        operands = [*filter(None, [self.destination]), *masks_out, *self.sources, *masks_in]
        if self.literal_at:
            operands.insert(self.literal_at, hex(self.variables["SIMM32"]))
        listed = ", ".join(map(str, operands))
        return " ".join([self.opcode.name + self.suffix, listed, *self.modifiers])

    @property
    def compares(self) -> bool:
        return "VOPC" in self.opcode.encodings

    @property
    def registers(self) -> list[Operand]:
        operands = [*self.sources, *filter(None, [self.destination])]
        return [operand for operand in operands if operand.constant is None]

    def _add_operands(self) -> None:
        fields = self.opcode.encodings[self.encoding]
        names = sorted((name for name in fields if "src" in name), key=lambda name: name[-1])
        result = None if self.compares else fields.get("vdst") or fields.get("sdst")
        sources = [fields[name] for name in names if fields[name].format != "M64"]
        if self.encoding == "SOPK":
            sources = [fields["simm16"]]
            if "cmpk" in self.opcode.name:
                result, sources = None, [fields["sdst"], *sources]
        for index, field in enumerate(sources):
            if re.search(rf"S{index}\.[iu]", self.opcode.pseudocode) and field.float_width:
                field = field._replace(format=f"I{field.width}")  # The table is wrong.
            self.sources.append(self._operand(field, Pair(Pair.S0 + index), field.width))
        if self.encoding == "SOPK":
            self.variables["SIMM16"] = samples.integer(self.random, 16)
            set_constant(self.sources[-1], self.variables["SIMM16"])
        if result:
            # On CDNA, the 16-bit opcodes that have a short encoding zero the upper half.
            clears = self.target.family == "cdna" and result.width == 16
            clears = clears and not SHORT_ENCODINGS.isdisjoint(self.opcode.encodings)
            self.destination = self._operand(
                result, Pair.D0, 16 if clears else max(result.width, 32)
            )
            self.destination.clears = clears

    def _operand(self, field: Field, pair: Pair, size: int) -> Operand:
        vector = self.encoding[0] == "V" and not field.accepts.startswith(("SSRC", "SREG"))
        return Operand(field, pair, vector, [Part(0, size)])

    def _add_masks(self) -> None:
        encodings = self.opcode.encodings
        only_exec = "cmpx" in self.opcode.name and self.target.family != "cdna"
        if "VOP3SD" in encodings or (self.compares and not only_exec):
            self.mask_out = Pair.VCC if self.short else Pair.MASK_OUT
        if any(fields["src2"].format == "M64" for fields in encodings.values() if "src2" in fields):
            self.mask_in = Pair.VCC if self.short else Pair.MASK_IN

    def use_scalar_or_constant(self) -> None:
        source = self.sources[0] if self.short else self.random.choice(self.sources)
        if "VGPR" in self.opcode.pseudocode and source.vector or self.encoding == "SOPK":
            return
        field, choice = source.field, self.random.randrange(3)
        takes_literal = self.short or self.encoding[0] == "S" or self.target.family != "cdna"
        if self.encoding == "VOP3P" or "PK" in field.format or (choice == 0 and source.vector):
            source.vector = False
        elif choice == 1 and takes_literal:
            literal = self.random.randrange(65, 1 << min(field.width, 32) - 1)
            set_constant(
                source, literal << 32 if field.float_width == 64 else literal, hex(literal)
            )
        elif field.float_width:
            number = self.random.choice([0.5, 1.0, 2.0, 4.0]) * self.random.choice([1, -1])
            set_constant(source, real(field.width, number).bits, str(number))
        else:
            number = self.random.randint(-16, 64)
            set_constant(source, number % (1 << field.width), str(number))

    def overwrite_source(self) -> None:
        if self.destination and "swap" not in self.opcode.name:
            self.destination.pair = self.random.choice(self.sources).pair

    def change_signs(self) -> None:
        for source in self.sources:
            if source.field.float_width and source.constant is None:
                absolute = self._toss() and self.encoding != "VOP3SD"
                source.parts = [source.parts[0]._replace(absolute=absolute, negated=self._toss())]

    def select_halves(self, by_suffix: bool, at_random: bool = True) -> None:
        """Later assemblers name the halves of RDNA's registers, and earlier ones take `op_sel`."""
        for operand in self.registers:
            if operand.field.width == 16 and operand.vector:
                high = at_random and self._toss()
                operand.parts = [operand.parts[0]._replace(low=16 * high, size=16)]
                operand.suffix = (".h" if high else ".l") if by_suffix else ""
        if not by_suffix and self.destination:
            operands = [*self.sources, self.destination]
            self._list("op_sel", [operand.parts[0].low > 0 for operand in operands])

    def select_packed(self) -> None:
        lows, highs, *signs = ([self._toss() for _ in self.sources] for _ in range(4))
        if "OPSEL" in self.opcode.pseudocode:
            self.variables["OPSEL"] = self._list("op_sel", lows)
            if "OPSEL_HI" in self.opcode.pseudocode:
                self.variables["OPSEL_HI"] = self._list("op_sel_hi", highs)
            return
        self._list("op_sel", lows)
        self._list("op_sel_hi", highs)
        floating = self.sources[0].field.float_width > 0
        if floating:
            self._list("neg_lo", signs[0])
            self._list("neg_hi", signs[1])
        for index, source in enumerate(self.sources):
            size = source.field.width // 2
            source.parts = [
                Part(size * chosen[index], size, negated=floating and negated[index])
                for chosen, negated in zip((lows, highs), signs, strict=True)
            ]

    def select_sub_words(self) -> None:
        """CDNA's SDWA encoding."""
        self.suffix = "_sdwa"
        if self.destination:
            self._select("dst_sel", self.destination)
            self.destination.clears = self._toss() or self.modifiers == ["dst_sel:DWORD"]
            self.modifiers.append(
                f"dst_unused:UNUSED_{'PAD' if self.destination.clears else 'PRESERVE'}"
            )
        for index, source in enumerate(self.sources):
            self._select(f"src{index}_sel", source)
            if not source.field.float_width and source.parts[0].size < source.field.width:
                source.parts = [source.parts[0]._replace(extended=self._toss())]

    def _select(self, modifier: str, operand: Operand) -> None:
        wide_enough = [
            name for name, (_, size) in SELECTIONS.items() if size >= operand.field.float_width
        ]
        name = self.random.choice(wide_enough)
        low, size = SELECTIONS[name]
        operand.parts = [Part(low, min(size, operand.field.width))]
        self.modifiers.append(f"{modifier}:{name}")

    def _toss(self) -> bool:
        return self.random.random() < 0.5

    def _list(self, modifier: str, flags: list[bool]) -> int:
        self.modifiers.append(f"{modifier}:[{','.join(str(int(flag)) for flag in flags)}]")
        return sum(flag << index for index, flag in enumerate(flags))


def set_constant(operand: Operand, bits: int, text: str = "") -> None:
    operand.constant, operand.constant_text = bits, text or hex(bits)


def has_halves(form: Form) -> bool:
    return any(operand.field.width == 16 and operand.vector for operand in form.registers)


def plain_forms(opcode: Opcode, target: Target, random: Random) -> Iterator[Form]:
    for encoding in opcode.encodings:
        form = Form(opcode, encoding, target, random)
        yield form
        if target.family != "cdna" and has_halves(form):
            form = Form(opcode, encoding, target, random)
            form.select_halves(by_suffix=True, at_random=False)
            yield form


def varied_form(opcode: Opcode, target: Target, random: Random) -> Form:
    """The assembler may refuse it."""
    form = Form(opcode, random.choice(list(opcode.encodings)), target, random)
    if random.randrange(3) == 0:
        form.overwrite_source()
    if form.encoding != "VOP3P" and opcode.name.startswith("v_pk_"):
        return form
    narrow = all(operand.field.width <= 32 for operand in form.registers)
    if target.family == "cdna" and form.short and narrow and random.randrange(3):
        form.select_sub_words()
        form.change_signs()
        return form
    if random.randrange(4):
        form.use_scalar_or_constant()
    if form.encoding == "VOP3P":
        if re.match("v_pk_|v_.*_mix", opcode.name):
            form.select_packed()
        return form
    if not form.short:
        form.change_signs()
    if has_halves(form) and target.family != "cdna":
        form.select_halves(by_suffix=len(opcode.encodings) > 1 or random.randrange(2) == 0)
    elif has_halves(form) and len(opcode.encodings) == 1 and random.randrange(2):
        form.select_halves(by_suffix=False)
    return form
