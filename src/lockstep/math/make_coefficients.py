#!/usr/bin/env python3
"""Writes coefficients.hpp and tables.hpp beside this script. Needs mpmath and clang-format."""

import pathlib
import subprocess

from mpmath import mp, mpf

mp.prec = 300
PRECISION = {"float": 24, "double": 53}
# The short part of ln 2 leaves room to multiply it by any exponent exactly.
SHORT = {"float": 16, "double": 42}


def round_to(value, bits):
    with mp.workprec(bits):
        return +value


def literal(value, kind):
    mantissa, exponent = float(value).hex().split("p")
    return mantissa.rstrip("0").rstrip(".") + "p" + exponent + ("F" if kind == "float" else "")


def split(value, *widths):
    """Parts of the given widths in bits that add up to `value`."""
    parts = []
    for bits in widths:
        parts.append(round_to(value - sum(parts), bits))
    return parts


def least_maximum(powers, points):
    """Lawson's iteration: least squares, reweighted until the weighted error is level."""
    rows = [[weight * x**p for p in powers] for x, _, weight in points]
    targets = [weight * y for _, y, weight in points]
    emphasis = [mpf(1)] * len(points)
    for _ in range(12):
        columns = [[e * row[i] for e, row in zip(emphasis, rows)] for i in range(len(powers))]
        normal = mp.matrix([[mp.fdot(c, other) for other in zip(*rows)] for c in columns])
        solution = list(mp.lu_solve(normal, mp.matrix([mp.fdot(c, targets) for c in columns])))
        errors = [abs(mp.fdot(row, solution) - t) for row, t in zip(rows, targets)]
        total = mp.fdot(emphasis, errors)
        emphasis = [e * error / total for e, error in zip(emphasis, errors)]
    return solution


def fit(function, weight, low, high, degree, bits):
    """Rounds one coefficient at a time, and lets the later ones make up for it."""
    count = 120
    nodes = [(low + high + (high - low) * mp.cos(mp.pi * (i + 0.5) / count)) / 2
             for i in range(count)]
    points = [(x, function(x), weight(x)) for x in nodes]
    coefficients = []
    for power in range(degree + 1):
        coefficient = round_to(least_maximum(range(power, degree + 1), points)[0], bits)
        coefficients.append(coefficient)
        points = [(x, y - coefficient * x**power, w) for x, y, w in points]
    return coefficients, max(abs(y * w) for _, y, w in points)


def polynomial(name, meaning, function, weight, low, high, **degrees):
    """`weight` turns an error of the polynomial into a relative error of the whole function."""
    returns, errors = [], []
    for kind, degree in degrees.items():
        coefficients, error = fit(function, weight, mpf(low), mpf(high), degree, PRECISION[kind])
        returns.append(f"return polynomial(x, {', '.join(literal(c, kind) for c in coefficients)});")
        errors.append(f"2^{float(mp.log(error, 2)):.1f} ({kind})")
    body = returns[0]
    if len(returns) == 2:
        body = f"if constexpr (is_single<P>) {{ {returns[0]} }} else {{ {returns[1]} }}"
    return (f"/// {meaning}\n/// Relative error of the function: {', '.join(errors)}.\n"
            f"template <class P>\nLOCKSTEP_INLINE P {name}(P x) {{ {body} }}\n")


def erfc_log(t):
    """H, where erfc x = u exp(H - x^2) with u = 2 / (2 + x) = (t + 1) / 2."""
    u = (t + mpf(1)) / 2
    x = 2 / u - 2
    return mp.log(mp.erfc(x) / u) + x**2


def constants(kind):
    bits = PRECISION[kind]
    short = SHORT[kind]
    grid = 8 if kind == "float" else 20
    groups = {
        ("log2_e",): split(1 / mp.ln2, bits),
        ("ln2_high", "ln2_low"): split(mp.ln2, short, bits),
        ("log2_e_low",): split(1 / mp.ln2, bits, bits)[1:],
        ("log10_e_high", "log10_e_low"): split(1 / mp.ln10, bits, bits),
        ("log10_2_high", "log10_2_low"): split(mp.log10(2), short, bits),
        ("quarter_pi_high", "quarter_pi_low"): split(mp.pi / 4, bits - 3, bits),
        ("root_of_erfc_one",): split(mp.sqrt(mp.erfc(1)), bits),
        # Short enough to multiply and add exactly on the grid of erf.hpp.
        ("erfc_log_0_high", "erfc_log_0_low"): split(erfc_log(0), grid, bits),
        ("erfc_log_1_high", "erfc_log_1_low"): split(mp.diff(erfc_log, 0), grid, bits),
        ("sqrt_half",): split(mp.sqrt(0.5), bits),
        ("two_over_pi",): split(2 / mp.pi, bits),
        ("half_pi_high", "half_pi_middle", "half_pi_low"): split(mp.pi / 2, bits, bits, bits),
    }
    lines = [f"static constexpr {kind} {name} = {literal(value, kind)};"
             for names, values in groups.items() for name, value in zip(names, values)]
    return f"template <>\nstruct Constants<{kind}> {{\n" + "\n".join(lines) + "\n};\n"


def fixed_point_pi():
    count = 20
    with mp.workprec(64 * count + 64):
        digits = int(mp.floor(mp.ldexp(2 / mp.pi, 64 * (count - 1))))
    words = ", ".join(f"0x{digits >> 64 * i & 2**64 - 1:016x}" for i in reversed(range(count)))
    return ("/// pi / 2 times 2^63.\n"
            f"constexpr std::uint64_t half_pi_fixed = 0x{int(mp.nint(mp.ldexp(mp.pi, 62))):x};\n\n"
            "/// 2 / pi, 64 bits a word. Word 0 is its integer part.\n"
            "LOCKSTEP_INLINE std::uint64_t two_over_pi_word(int index) {\n"
            f"static constexpr std::uint64_t words[] = {{{words}}};\nreturn words[index];\n}}\n")


def table(name, meaning, **columns):
    """Each kind's entries, as pairs of a high and a low part."""
    bodies = []
    for kind, entries in columns.items():
        arrays = "".join(
            f"alignas(64) static constexpr {kind} {part}[] = "
            f"{{{', '.join(literal(entry[i], kind) for entry in entries)}}};\n"
            for i, part in enumerate(("high", "low")))
        lookups = ", ".join(f"lookup<{len(entries)}>({part}, index)" for part in ("high", "low"))
        bodies.append(f"{arrays}return {{{lookups}}};")
    return (f"/// {meaning}\ntemplate <class P>\n"
            f"LOCKSTEP_INLINE Extended<P> {name}(typename P::Bits index) {{\n"
            f"if constexpr (is_single<P>) {{ {bodies[0]} }} else {{ {bodies[1]} }} }}\n")


def tables():
    def in_two_parts(values):
        return {kind: [split(v, bits, bits) for v in values] for kind, bits in PRECISION.items()}

    def logarithms_on_grid(kind, count):
        # The high parts add to any multiple of ln2_high exactly.
        grid = mpf(2)**-SHORT[kind]
        values = [mp.log(1 + mpf(i) / count) for i in range(count)]
        highs = [mp.nint(value / grid) * grid for value in values]
        return [(high, round_to(v - high, PRECISION[kind])) for v, high in zip(values, highs)]

    yield table("power_of_sixteenth", "2^(index / 16).",
                **in_two_parts([2**(mpf(i) / 16) for i in range(16)]))
    yield table("log_of_centre", "log(1 + index / 16) in float, and log(1 + index / 32) in double.",
                float=logarithms_on_grid("float", 16), double=logarithms_on_grid("double", 32))
    # In the order of their bits, from 1/2 on, as far as 16 entries tell them apart.
    centres = [mp.ldexp(4 + i % 4, i // 4 - 3) for i in range(13)] + [mp.inf, 0, mpf(7) / 16]
    yield table("atan_of_centre", "atan of the numbers with two fraction bits from 1/2 to 4, "
                "then of infinity, 0 and 7/16.", **in_two_parts([mp.atan(c) for c in centres]))


def of_root(function):
    return lambda square: function(mp.sqrt(square))


def exponentials():
    half_ln2 = 0.3467
    yield polynomial("exp_tail", "(e^x - 1 - x) / x^2 for |x| <= ln 2 / 2.",
                     lambda x: (mp.expm1(x) - x) / x**2, lambda x: x**2 / mp.exp(x),
                     -half_ln2, half_ln2, float=4, double=9)
    yield polynomial("exp_fine_tail", "The same, for an error relative to e^x - 1.",
                     lambda x: (mp.expm1(x) - x) / x**2, lambda x: x**2 / abs(mp.expm1(x)),
                     -half_ln2, half_ln2, float=5, double=10)
    # A little over ln 2 / 32, since the step comes from a rounded product.
    yield polynomial("exp_step_tail", "The same, for |x| <= ln 2 / 32.",
                     lambda x: (mp.expm1(x) - x) / x**2, lambda x: x**2,
                     -0.0218, 0.0218, float=2, double=5)
    yield polynomial("exp2_slope", "(2^x - 1) / x for |x| <= 1/2.", lambda x: (2**x - 1) / x,
                     lambda x: abs(x) / 2**x, -0.5, 0.5, float=5, double=10)
    yield polynomial("cosh_tail", "(cosh r - 1 - r^2 / 2) / r^4 at x = r^2, for |r| <= ln 2 / 2.",
                     of_root(lambda r: (mp.cosh(r) - 1 - r**2 / 2) / r**4), lambda x: x**2,
                     0, half_ln2**2, float=1, double=3)
    yield polynomial("sinh_tail", "(sinh r - r) / r^3, likewise.",
                     of_root(lambda r: (mp.sinh(r) - r) / r**3), lambda x: x,
                     0, half_ln2**2, float=2, double=4)


def logarithms():
    limit = 0.1716**2
    yield polynomial("atanh_tail", "2 (atanh s - s) / s^3 at x = s^2, for |s| <= 3 - sqrt 8.",
                     of_root(lambda s: 2 * (mp.atanh(s) - s) / s**3), lambda x: x / 2,
                     0, limit, float=2, double=6)
    for kind, reach, degree in ("float", 2**-5, 1), ("double", 2**-6, 3):
        yield polynomial(f"log_step_tail_{kind}",
                         f"(2 atanh(u / 2) - u) / u^3 at x = u^2, for |u| <= 1/{round(1 / reach)}.",
                         of_root(lambda u: (2 * mp.atanh(u / 2) - u) / u**3), lambda x: x,
                         0, reach**2, **{kind: degree})


def angles():
    # A little over pi / 4, since the quadrant comes from a rounded product.
    octant = 0.79**2
    yield polynomial("sin_tail", "(sin r - r) / r^3 at x = r^2, for |r| <= 0.79.",
                     of_root(lambda r: (mp.sin(r) - r) / r**3), of_root(lambda r: r**3 / mp.sin(r)),
                     0, octant, float=2, double=5)
    yield polynomial("cos_tail", "(cos r - 1 + r^2 / 2) / r^4, likewise.",
                     of_root(lambda r: (mp.cos(r) - 1 + r**2 / 2) / r**4),
                     of_root(lambda r: r**4 / mp.cos(r)), 0, octant, float=2, double=5)
    yield polynomial("atan_tail", "(atan t - t) / t^3 at x = t^2, for |t| <= tan(pi / 8).",
                     of_root(lambda t: (mp.atan(t) - t) / t**3), lambda x: x,
                     0, 0.4143**2, float=4, double=10)
    yield polynomial("asin_tail", "(asin t - t) / t^3 at x = t^2, for |t| <= 1/2.",
                     of_root(lambda t: (mp.asin(t) - t) / t**3), lambda x: x,
                     0, 0.25, float=5, double=12)


def others():
    yield polynomial("inverse_cbrt", "x^(-1/3) for x in [1, 2].", lambda x: 1 / mp.cbrt(x), mp.cbrt,
                     1, 2, float=5, double=5)
    yield polynomial("erf_near", "erf r / r - 1 at x = r^2 - 1/2, for r <= 1.",
                     lambda x: mp.erf(mp.sqrt(x + 0.5)) / mp.sqrt(x + 0.5) - 1, lambda x: 1,
                     -0.5, 0.5, float=6, double=12)
    for kind, reach, degree in ("float", 3, 6), ("double", 5, 18):
        # Against the rounded constant, so that the polynomial makes up for it.
        start = round_to(mp.sqrt(mp.erfc(1)), PRECISION[kind])**2
        root = lambda x: mp.root(mp.erfc(1 + x) / start, 16)
        yield polynomial(f"erf_far_{kind}", f"(erfc(1 + x) / erfc 1)^(1/16) - 1 for x in [0, {reach}].",
                         lambda x: root(x) - 1, lambda x: 16 * mp.erfc(1 + x) / root(x) + 2**-60,
                         0, reach, **{kind: degree})
    value, slope = erfc_log(0), mp.diff(erfc_log, 0)
    yield polynomial("erfc_tail", "(H(x) - H(0) - H'(0) x) / x^2 for the H of erf.hpp.",
                     lambda t: (erfc_log(t) - value - slope * t) / t**2, lambda t: t**2,
                     -0.867, 1, float=11, double=24)


def write(name, includes, sections):
    path = pathlib.Path(__file__).with_name(name)
    path.write_text(f"// Written by make_coefficients.py. Do not edit.\n#pragma once\n\n{includes}\n"
                    "namespace lockstep::detail {\n\n" + "\n".join(sections) +
                    "\n}  // namespace lockstep::detail\n")
    subprocess.run(["clang-format", "-i", str(path)], check=True)


def main():
    polynomials = "#include <lockstep/math/polynomial.hpp>\n"
    write("coefficients.hpp", polynomials,
          ["template <class T>\nstruct Constants;\n", *map(constants, PRECISION),
           *exponentials(), *logarithms(), *angles(), *others()])
    write("tables.hpp", "#include <cstdint>\n\n#include <lockstep/core/extended.hpp>\n"
          "#include <lockstep/core/twin.hpp>\n" + polynomials, [fixed_point_pi(), *tables()])


if __name__ == "__main__":
    main()
