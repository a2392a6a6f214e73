"""Seeded bit patterns, most of them near the edges where arithmetic goes wrong."""

from random import Random

FRACTION_BITS = {16: 10, 32: 23, 64: 52}


def integer(random: Random, width: int) -> int:
    match random.randrange(8):
        case 0:
            value = random.choice([0, 0, 1, -1, 1 << width - 1, (1 << width - 1) - 1])
        case 1:
            value = random.randrange(-4, 70)
        case 2:
            value = random.choice([1, -1]) * (1 << random.randrange(width)) + random.randint(-1, 1)
        case 3:
            value = random.choice([1, -1]) * random.getrandbits(random.randint(1, width))
        case 4:  # Bytes that serve as selectors, field widths and sign boundaries.
            value = int.from_bytes(random.choices([*range(15), 31, 32, 0x7F, 0x80, 0xFF], k=16))
        case _:
            value = random.getrandbits(width)
    return value % (1 << width)


def floating(random: Random, width: int, signalling: bool) -> int:
    """`signalling` says whether a NaN may be a signalling one."""
    size = FRACTION_BITS[width]
    highest = (1 << width - 1 - size) - 1
    bias = highest // 2
    boundary = random.choice([size, 15, 16, 31, 32, 63, 64, 127, -14, -24, -126, -149])
    exponent = random.choice(
        [
            random.choice([0, highest]),
            random.choice([0, 0, 1, 2, highest - 1, highest]),
            min(max(bias + boundary - random.randrange(2), 0), highest),
            random.randrange(highest),
            *(bias + random.randint(-2, reach) for reach in (1, 3, 14)),
        ]
    )
    few_bits = random.randint(1, size)
    fraction = random.choice(
        [
            0,
            random.choice([0, 1, 1 << size - 1, (1 << size) - 1]),
            random.getrandbits(few_bits) << size - few_bits,
            random.getrandbits(size),
        ]
    )
    if exponent == highest and fraction and not signalling:
        fraction |= 1 << size - 1
    return random.getrandbits(1) << width - 1 | exponent << size | fraction


def neighbour(random: Random, bits: int, width: int) -> int:
    """A pattern that ties with `bits`, or nearly does, in a comparison or a subtraction."""
    return random.choice([bits, bits, bits ^ 1, bits ^ 1 << width - 1, bits ^ 1 << width // 2])
