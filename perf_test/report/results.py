"""The closing table of a benchmark program, as numbers."""
import re
from dataclasses import dataclass

# A peer may have several routes, such as cuBLAS-matinv and cuBLAS-getri.
LIBRARIES = ("Boost", "ColPack", "CUB", "cuBLAS", "CUDA", "cuSOLVER", "cuSPARSE", "Eigen", "Kokkos",
             "libm", "MKL", "SLEEF", "VBBIT")
BANDWIDTH = "bandwidth"

CELL = re.compile(r"(\S+) (\S+) ns(?: \((\d+)%\)| \(.*?\))?(?:, (\d+))?")


@dataclass
class Time:
    nanoseconds: float
    percent: int | None
    count: int | None  # Colors or iterations.


@dataclass
class Problem:
    name: str  # Without the execution space.
    times: dict[str, Time]

    def ours(self):
        return max((time for name, time in self.times.items() if name.startswith("lockstep")),
                   key=lambda time: time.nanoseconds)

    def fastest(self, peers):
        return min((time for name, time in self.times.items() if name.startswith(peers)),
                   key=lambda time: time.nanoseconds, default=None)

    def figure(self, against):
        """The peer's time over lockstep's, or the share of copy bandwidth, or None."""
        if against == BANDWIDTH:
            return self.ours().percent
        peer = self.fastest(against)
        return peer and peer.nanoseconds / self.ours().nanoseconds


def parse(output):
    problems = []
    for line in output.splitlines():
        if not line.startswith("| "):
            continue
        name, *cells = line[2:].split(" | ")
        operation, _, rest = name.split("/", 2)
        times = {}
        for cell in cells:
            contender, nanoseconds, percent, count = CELL.match(cell).groups()
            times[contender] = Time(float(nanoseconds), percent and int(percent), count and int(count))
        problems.append(Problem(f"{operation}/{rest}", times))
    return problems
