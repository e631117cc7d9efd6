#!/usr/bin/env python3
"""Runs the benchmarks, and writes a page and a chart for each execution space."""
import argparse
import os
import re
import subprocess
from pathlib import Path

import page
import results
from contents import FAMILIES, SUMMARIES, benchmark_filter


def hardware(space):
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    names = [cpu[1] if cpu else os.uname().machine]
    if space == "Cuda":
        names.insert(0, subprocess.check_output(
            ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader", "--id=0"], text=True).strip())
    return f"Run on {' and '.join(names)}.\n"


def run(programs, family, space):
    print(f"{family} on {space}", flush=True)
    threads = {} if space == "OpenMP" else {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        [programs / f"lockstep_bench_{family}", f"--benchmark_filter={benchmark_filter(family, space)}"],
        env={"OMP_PROC_BIND": "spread", "OMP_PLACES": "threads", **os.environ, **threads},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if "Built with" not in done.stdout:
        raise SystemExit(done.stdout[-2000:])
    errors = "".join(re.findall(".*ERROR.*\n", done.stdout))
    return hardware(space) + errors + done.stdout[done.stdout.rindex("Built with"):]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the build's perf_test folder")
    parser.add_argument("spaces", nargs="+", choices=list(SUMMARIES))
    parser.add_argument("--only", nargs="*", choices=FAMILIES, default=FAMILIES,
                        help="rerun these, and keep the last results of the others")
    arguments = parser.parse_args()
    pages = Path(__file__).resolve().parents[2] / "docs" / "measured"
    pages.mkdir(exist_ok=True)
    for space in arguments.spaces:
        saved = [arguments.programs / f"{space}.{family}.txt" for family in FAMILIES]
        for family, path in zip(FAMILIES, saved):
            if family in arguments.only:
                path.write_text(run(arguments.programs, family, space))
        output = "".join(path.read_text() for path in saved if path.exists())
        if errors := re.findall(".*ERROR.*", output):
            raise SystemExit("\n".join(errors))
        conditions = dict.fromkeys(re.findall("^(?:Run on|Built with).*", output, re.MULTILINE))
        if space == "Cuda" and (bandwidths := re.findall(r"copy bandwidth, (\d+)", output)):
            conditions[f"Copy bandwidth is {max(map(int, bandwidths)):,} GB/s."] = None
        bits = re.search(r"(\d+)-bit vectors", output)[1]
        name = space.lower() + (f"-{bits}" if space == "Serial" else "")
        page.write(pages / f"{name}.md", space, "\n".join(conditions), results.parse(output))


if __name__ == "__main__":
    main()
