"""Round numbers and their labels."""

import math

PREFIXES = dict(zip(range(-18, 19, 3), [*"afpnµm", "", *"kMGTPE"], strict=True))


def round_up(value: float, steps: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The least of `steps`, times a power of ten, that is no smaller than a positive value."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in steps if step * decade >= value * (1 - 1e-9))


def ticks(low: float, high: float, most: int) -> list[float]:
    """Round values from low to high, with at most `most` intervals between them."""
    if high <= low:
        return [low]
    step = round_up((high - low) / most)
    first, last = math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6)
    return [n * step for n in range(first, last + 1)]


def prefixed(largest: float, unit: str) -> tuple[float, str]:
    """The size and name of the unit, such as ns, in which `largest` is between 1 and 1000."""
    power = 3 * math.floor(math.log10(largest) / 3 + 1e-9) if largest > 0 else 0
    return 10.0**power, PREFIXES.get(power, f"1e{power} ") + unit
