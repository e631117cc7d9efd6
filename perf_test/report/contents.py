"""What each execution space runs, and what its page shows. Patterns match a problem's whole name."""
from typing import NamedTuple

from results import BANDWIDTH, LIBRARIES

FAMILIES = ("dense", "histogram", "math", "sparse")


def benchmark_filter(family, space):
    """Leaves out what would only repeat a figure."""
    # On a CPU, these take minutes.
    solved = "" if space == "Cuda" else "[^/]*[0-9k]/"
    sparse = (f"^(ilu|color|seed)[^/]*/{space}/double,int,int/|"
              f"^solution/{space}/double,int,int/{solved}|"
              f"^(ilu0|color)[^/]*/{space}/[^/]*/mesh-36/|"
              f"^orders-color-columns/{space}/double,int,int/(3d27-64|mesh-36)/")
    if space == "Serial":
        sparse += "|^(read|write)[^/]*/Serial/"
    dense = f"/{space}/[^/]*/n=(3|7|21)/batch" + (
        f"|/{space}/[^/]*/n=(3|7|21)/large" if space == "OpenMP" else f"|/{space}/.*/large")
    math = f"^(exp|pow|sin)/{space}/" if space == "OpenMP" else f"/{space}/"
    histogram = f"/{space}/" + (r"(uint8_t|int32_t|float|double)/uniform/2\^27" if space == "OpenMP" else "")
    chosen = {"dense": dense, "histogram": histogram, "math": math, "sparse": sparse}[family]
    return f"{chosen}|^form-[^/]*/{space}/"


class Summary(NamedTuple):
    """One line of the first table and of the chart."""
    label: str
    pattern: str
    against: tuple | str = LIBRARIES
    target: str = ""


class Table(NamedTuple):
    """The pattern's first group names the column, and its second the row, unless `by_rows`."""
    title: str
    pattern: str
    against: list
    by_rows: bool = False
    shows_counts: bool = False


def sizes(first, last):
    return "n=(?:" + "|".join(map(str, range(first, last + 1))) + ")"


INEXACT = ("(?:rsqrt|cbrt|hypot|exp|exp2|expm1|log|log2|log10|log1p|pow|sin|cos|sincos|tan|asin|acos|"
           "atan|atan2|sinh|cosh|tanh|asinh|acosh|atanh|erf|erfc)")
UNARY = "(?!erfc|pow|atan2|hypot|fm|remainder|copysign)[a-z0-9]+"
WIDE_SAMPLES = "(?:u?int32_t|u?int64_t|float|double)"
LARGE = r"2\^(?:2[4-9]|30)"
MATRIX = "double,int,int/"
CUBLAS, KOKKOS = ("cuBLAS",), ("Kokkos",)


def ilu(peer, targets):
    return [Summary(f"ILU {phase}, {peer}", f"ilu.-{phase}/{MATRIX}.*", (peer,), target)
            for phase, target in zip(("set-up", "refactor", "apply"), targets)]


SMALL_BATCHES = [Summary(f"invert, solve and eigh, batch of {batch}", f".*/batch={batch}")
                 for batch in (1, 100, 10000)]
HOST_COLORING = [Summary(f"{call}, KokkosKernels", f"{call}/{MATRIX}.*", KOKKOS, "mean 1×")
                 for call in ("color", "color-distance2", "color-columns")]
OTHER_FORMS = [Summary(f"other forms, {size}", f"form-.*/{size}", LIBRARIES, "1×")
               for size in ("tiny", "usual", "tenfold")]

SUMMARIES = {
    "Cuda": [
        Summary("invert, n = 2–8", f"invert/.*/{sizes(2, 8)}/large", BANDWIDTH, "80%"),
        Summary("invert, n = 2–8, cuBLAS", f"invert/.*/{sizes(2, 8)}/large", CUBLAS, "2.5×"),
        Summary("invert, n = 9–32, cuBLAS", f"invert/.*/{sizes(9, 32)}/large", CUBLAS, "2×, mean 3×"),
        Summary("invert, n = 3–32, KokkosBatched", f"invert/.*/{sizes(3, 32)}/large", KOKKOS, "2×"),
        Summary("solve, n = 2–32, cuBLAS", f"solve/.*/{sizes(2, 32)}/large", CUBLAS, "2×"),
        Summary("invert and solve, n = 48 and 64", f".*/{sizes(33, 64)}/large"),
        Summary("eigh, cuSOLVER", "eigh/.*/large", LIBRARIES, "2×"),
        *SMALL_BATCHES,
        Summary("histogram, large, up to 8,192 bins",
                f"histogram/{WIDE_SAMPLES}/.*/{LARGE}/bins=(?:25.|2048|8192)", BANDWIDTH, "90%"),
        Summary("histogram, 257–16,384 bins, CUB",
                "histogram/.*/uniform/.*/bins=(?:257|2048|8192|16384)", LIBRARIES, "5×"),
        Summary("histogram, 2¹⁶–2²⁰ bins, CUB", "histogram/.*/bins=(?:65536|1048576)", LIBRARIES, "2×"),
        Summary("histogram, large, bytes, CUB", f"histogram/uint8_t/.*/{LARGE}/.*", LIBRARIES, "1×"),
        Summary("histogram, 3 of 4 channels, CUB", "3-of-4.*", LIBRARIES, "1×"),
        Summary("histogram, 2¹⁰–2²² samples, CUB", r"histogram/.*/2\^(?:1.|22)/.*", LIBRARIES, "1×"),
        Summary("unary math but erfc", f"{UNARY}/.*/large/(?:narrow|wide)", BANDWIDTH, "90%"),
        Summary("pow, atan2, hypot and erfc, CUDA", "(?:pow|atan2|hypot|erfc)/.*/large/.*", LIBRARIES, "0.8×"),
        Summary("math on 1,024 elements, CUDA", ".*/cached/.*"),
        *ilu("cuSPARSE", ["1×, mean 2×"] * 3),
        *ilu("KokkosKernels", ["1×, mean 10×", "1×, mean 4×", "1×, mean 3×"]),
        Summary("color, cuSPARSE", f"color/{MATRIX}.*", ("cuSPARSE",), "mean 3×"),
        Summary("color, KokkosKernels", f"color/{MATRIX}.*", KOKKOS, "mean 3×"),
        Summary("color, its VBBIT", f"color/{MATRIX}.*", ("VBBIT",), "mean 1×"),
        Summary("color-distance2, KokkosKernels", f"color-distance2/{MATRIX}.*", KOKKOS, "mean 2×"),
        Summary("color-columns, KokkosKernels", f"color-columns/{MATRIX}.*", KOKKOS, "mean 2×"),
        *OTHER_FORMS],
    "Serial": [
        Summary("invert, n = 2–4, Eigen", f"invert/.*/{sizes(2, 4)}/large", ("Eigen",), "1×"),
        Summary("invert, n = 5–32, Eigen or MKL", f"invert/.*/{sizes(5, 32)}/large", LIBRARIES, "2×"),
        Summary("solve, n = 2–32, Eigen", f"solve/.*/{sizes(2, 32)}/large", LIBRARIES, "2×"),
        Summary("invert and solve, n = 48 and 64", f".*/{sizes(33, 64)}/large"),
        Summary("eigh, Eigen", "eigh/.*/large", LIBRARIES, "2×"),
        *SMALL_BATCHES,
        Summary("histogram, large, Boost", f"histogram/.*/{LARGE}/.*", LIBRARIES, "2×"),
        Summary("histogram, 2¹⁰–2²² samples, Boost", r"histogram/.*/2\^(?:1.|22)/.*", LIBRARIES, "2×"),
        *[Summary(f"math, {where}, {spread}, SLEEF or MKL", f"{INEXACT}/.*/{size}/{spread}", LIBRARIES,
                  "1×, mean 2×")
          for size, where in (("cached", "in cache"), ("large", "out of cache"))
          for spread in ("narrow", "wide")],
        Summary("math on scalars, glibc", ".*/scalar/.*", LIBRARIES, "0.67×"),
        *ilu("KokkosKernels", ["1×, mean 2×", "1×, mean 2×", "1×"]),
        *HOST_COLORING,
        Summary("color-columns, ColPack", f"color-columns/{MATRIX}.*", ("ColPack",), "mean 2×"),
        Summary("read_matrix_market, KokkosKernels", "read_.*", KOKKOS, "3×"),
        Summary("write_matrix_market, KokkosKernels", "write_.*", KOKKOS),
        *OTHER_FORMS],
    "OpenMP": [
        Summary("invert, KokkosBatched", "invert/.*/large"),
        Summary("histogram, 2²⁷ samples, one thread", r"histogram/.*/2\^27/.*", ("one-thread",), "10×"),
        Summary("the same, only reading", r"histogram/.*/2\^27/.*", ("read-only",), "or 0.8×"),
        *ilu("KokkosKernels", ["1×, mean 5×", "1×, mean 2×", "1×, mean 2×"]),
        *HOST_COLORING,
        *OTHER_FORMS],
}

ONE_THREAD, BASELINE = ("one-thread",), ("baseline",)
SPARSE_PEERS = [("cuSPARSE",), KOKKOS]
TABLES = [
    Table("Inverses", "invert/(.*)/n=(.*)/large", [BANDWIDTH, CUBLAS, ("Eigen",), ("MKL",), KOKKOS]),
    Table("Solves", "solve/(.*)/n=(.*)/large", [BANDWIDTH, CUBLAS, ("Eigen",)]),
    Table("Eigenproblems", "eigh/(.*)/n=(.*)/large", [("cuSOLVER",), ("Eigen",)]),
    Table("Small batches in double", "(.*/double/n=.*)/(batch=.*)", [LIBRARIES], by_rows=True),
    Table("Histograms", "histogram/(uint8_t|int32_t|float|double)/(.*)",
          [BANDWIDTH, ("CUB",), ("Boost",), ONE_THREAD, ("read-only",)]),
    Table("Three of four channels", "3-of-4-channels/([^/]*)/(.*)", [BANDWIDTH, ("CUB",), ONE_THREAD]),
    Table("Math in cache", "([^/]*)/(.*/cached/.*)", [("MKL", "SLEEF")], by_rows=True),
    Table("Math out of cache", "([^/]*)/(.*/large/.*)", [BANDWIDTH, ("CUDA",), ("MKL", "SLEEF")], by_rows=True),
    Table("Math on scalars", "([^/]*)/(.*/scalar/.*)", [("libm",)], by_rows=True),
    *[Table(f"ILU({level})", f"ilu{level}-(.*)/{MATRIX}(.*)", SPARSE_PEERS) for level in range(3)],
    Table("Other types, on mesh-36", "(ilu0.*|color.*)/(.*)/mesh-36", []),
    Table("Time to solution, with iterations", f"(solution)/{MATRIX}(.*)",
          [("multicolor",), ("3-Jacobi",)], shows_counts=True),
    Table("Coloring, with colors", f"(color.*)/{MATRIX}(.*)",
          [*SPARSE_PEERS, ("VBBIT",), ("ColPack",), ("any-pattern",)], shows_counts=True),
    Table("Other orders, with colors", f"orders-(.*)/{MATRIX}(.*)",
          [("recolored",), ("natural",), ("largest-first",), ("smallest-last",)], shows_counts=True),
    Table("Files and Jacobian recovery", f"((?:read|write|seed).*)/{MATRIX}(.*)", [KOKKOS]),
    Table("Other forms of call", "form-(.*)/(.*)", [BANDWIDTH, LIBRARIES, BASELINE], by_rows=True),
]
