#!/usr/bin/env python3
"""Time rhoscope beside the fastest peer on the same work: compare.py BINARY [JOB]...

rhoscope is timed as a whole process on every core; a peer's time leaves out its start-up and is for one thread.
Each is the best of three, run in turn. Exits 1 if a job misses its goal or the answers differ.
The peers are Octave with its control package, and current SciPy, CVXOPT and Clarabel.
"""
import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
SPRING = "eval lqr --json --plant mass-spring"
SEARCH = "--algorithm random-search --radius 1e-5"
# job: (times faster, peer script, rhoscope's arguments, the value to compare, how closely)
JOBS = {
    "sweep": (12, "momentum", "sweep momentum --method nesterov --spectrum uniform --n 100000 "
              "--over kappa=10:1e6:1000:log --values J", "J", 1e-6),
    "simulate": (10, "momentum", "eval simulate --json --method nesterov --kappa 100 --n 50 --runs 200 --steps 10000",
                 "J_simulated", 0.01),
    "certify": (10, "certify", "sweep certify --method nesterov-standard --n 2 --over kappa=10:1e4:200:log "
                "--values J_bound", "J_bound", 1e-5),
    "tight": (5, "tight", "sweep certify --method nesterov-standard --n 2 --over kappa=10:300:100:log --values J_tight",
              "J_tight", 1e-4),
    "lqr-small": (12, "control", f"{SPRING} --masses 10 --algorithm gradient --step 1e-3 --iterations 5000",
                  "cost_final", 1e-7),
    "lqr-large": (8, "control", f"{SPRING} --masses 50 --algorithm gradient --step 1e-6 --iterations 150",
                  "cost_final", 1e-7),
    "lqg": (10, "control", "eval lqg --json --plant mass-spring --masses 50 --start ones --step 1e-12 --iterations 40",
            "cost_final", 1e-6),
    "search-continuous": (5, "control", f"{SPRING} --masses 10 {SEARCH} --step 3e-5 --samples 20 --horizon 200 "
                          "--iterations 500", "cost_final", 0.06),
    "search-discrete": (4, "control", f"eval lqr --json --plant pendula --masses 10 {SEARCH} --step 3e-6 --samples 40 "
                        "--horizon 1000 --iterations 150", "cost_final", 0.06),
}


def peer(script, job):
    """(seconds, value) of the quicker of the Python and Octave versions."""
    env = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")} | {"OPENBLAS_NUM_THREADS": "1"}
    env["OPENBLAS_CORETYPE"] = "SkylakeX" if "avx512f" in Path("/proc/cpuinfo").read_text() else "Haswell"
    commands = [[sys.executable, HERE / f"{script}.py", job]]
    if (HERE / f"{script}.m").exists():
        commands.append(["octave-cli", "--no-history", "--quiet", HERE / f"{script}.m", job])
    answers = [json.loads(subprocess.check_output(command, env=env)) for command in commands]
    return min((a["seconds"], a["value"]) for a in answers)


def ours(binary, args, name):
    start = time.perf_counter()
    out = subprocess.check_output([binary, *args.split()], text=True)
    seconds = time.perf_counter() - start
    values = json.loads(out)["values"] if args.startswith("eval") else list(csv.DictReader(out.splitlines()))[-1]
    return seconds, float(values[name])


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    binary, summary, short = Path(sys.argv[1]).resolve(), [], False
    for job in sys.argv[2:] or JOBS:
        goal, script, args, name, rtol = JOBS[job]
        try:
            pairs = [(ours(binary, args, name), peer(script, job)) for _ in range(3)]
        except subprocess.CalledProcessError as error:
            sys.exit(f"{job}: {error}")
        (mine, got), (theirs, want) = map(min, zip(*pairs))
        same = abs(got - want) <= rtol * abs(want)
        short |= not same or theirs / mine < goal
        print(f"{job}: {mine:.3f} s against {theirs:.3f} s; {name} {got:.10g} against {want:.10g}")
        summary.append(f"{job} {theirs / mine:.1f}x of {goal}x" + ("" if same else " (answers differ)"))
    print(", ".join(summary))
    sys.exit(short)


main()
