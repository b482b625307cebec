"""Exact numbers in few digits."""

import math
from decimal import Decimal
from fractions import Fraction

# From this many zeros on, a power of ten is easier to read than the zeros are to count.
_MANY_ZEROS = 6


def digits(whole: int) -> str:
    """`str(whole)`, without Python's limit on its length."""
    return str(Decimal(whole))


def decimal_form(number: Fraction) -> tuple[str, int] | None:
    """A number ≥ 0 as (digits, power of ten), such as ("0.22", 0) or ("1.42831", 25).

    None if the decimal does not end, or has more figures than the fraction.
    """
    twos = (number.denominator & -number.denominator).bit_length() - 1
    fives = round(math.log(number.denominator >> twos, 5))
    if 5**fives << twos != number.denominator:
        return None
    places = max(twos, fives)
    scaled = digits(int(number * 10**places))
    figures = scaled.rstrip("0") or "0"
    if len(figures) > len(digits(number.numerator) + digits(number.denominator)):
        return None
    power = len(scaled) - 1 - places
    if max(len(scaled) - len(figures), -power) >= _MANY_ZEROS:
        return f"{figures[0]}.{figures[1:]}".rstrip("."), power
    padded = scaled.rjust(places + 1, "0")
    return (f"{padded[:-places]}.{padded[-places:]}" if places else padded), 0
