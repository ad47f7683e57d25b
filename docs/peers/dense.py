#!/usr/bin/env python3
"""Time gradient descent for LQR on dense random plants beside SciPy: dense.py BINARY"""
import json
import os
import subprocess
import sys
import tempfile
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from scipy.linalg import solve_continuous_lyapunov

STEP = 1e-3


def descend(A, B, iterations):
    identity, K = np.eye(len(A)), np.zeros(B.T.shape)
    for k in range(iterations + 1):
        F = A - B @ K
        P = solve_continuous_lyapunov(F.T, -identity - K.T @ K)
        if k == iterations:
            return np.trace(P)
        K -= 2 * STEP * (K - B.T @ P) @ solve_continuous_lyapunov(F, -identity)


rng = np.random.default_rng(1)
for n, iterations in (20, 2000), (100, 150), (400, 20):
    A = rng.standard_normal((n, n)) / np.sqrt(n) - 1.3 * np.eye(n)
    B = rng.standard_normal((n, n // 2)) / np.sqrt(n)
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump({"A": A.tolist(), "B": B.tolist()}, file)
        file.flush()
        start = time.perf_counter()
        out = subprocess.check_output([sys.argv[1], "eval", "lqr", "--plant", file.name, "--step", str(STEP),
                                       "--iterations", str(iterations), "--values", "cost_final", "--json"])
        ours = time.perf_counter() - start
    start = time.perf_counter()
    want = descend(A, B, iterations)
    theirs = time.perf_counter() - start
    got = json.loads(out)["values"]["cost_final"]
    print(f"{n} states: {ours:.3f} s against {theirs:.3f} s, {theirs / ours:.1f}x; cost {got:.10g} against {want:.10g}")
