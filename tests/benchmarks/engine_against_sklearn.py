"""Times `ncv run` beside scikit-learn on the same files, and checks that their scores agree.

usage: engine_against_sklearn.py PATH_TO_NCV      (needs NumPy, pandas, scikit-learn and GNU time)
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LassoCV, Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

RUNS = 5
GRID = np.logspace(-3, 3, 20)


def write_data(path: Path, rows: int, columns: int) -> Path:
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))
    y = x[:, :20] @ random.normal(size=20) + 3 * random.normal(size=rows)
    header = ",".join([f"x{i}" for i in range(columns)] + ["y"])
    np.savetxt(path, np.column_stack([x, y]), fmt="%.6f", delimiter=",", header=header, comments="")
    return path


def time_ours(program: str, path: Path, model: str, threads: int) -> tuple[float, float, float]:
    """The whole process: its best time in seconds, its peak memory in MB, and the mean score."""
    command = ["/usr/bin/time", "-f", "%M", program, "run", str(path), "--target", "y", "--model", model,
               "--grid", "log:-3:3:20", "--threads", str(threads), "--format", "json"]
    times: list[float] = []
    for _ in range(RUNS):
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=True, text=True)
        times.append(time.perf_counter() - start)
    return min(times), int(done.stderr.split()[-1]) / 1000, json.loads(done.stdout)["metrics"][0]["models"][0]["mean"]


def time_peer(path: Path, model: str) -> tuple[float, float]:
    """Reading and fitting, without Python's start and imports: the best time, and the mean score."""
    inner = KFold(3, shuffle=True, random_state=0)
    search = (GridSearchCV(make_pipeline(StandardScaler(), Ridge()), {"ridge__alpha": GRID}, cv=inner)
              if model == "ridge" else make_pipeline(StandardScaler(), LassoCV(alphas=GRID, cv=inner)))
    times: list[float] = []
    for _ in range(2 if model == "ridge" else RUNS):
        start = time.perf_counter()
        with threadpool_limits(1):
            table = pd.read_csv(path).to_numpy()
            scores = cross_val_score(search, table[:, :-1], table[:, -1], cv=KFold(5, shuffle=True, random_state=0))
        times.append(time.perf_counter() - start)
    return min(times), float(scores.mean())


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tall = write_data(Path(folder, "tall.csv"), 20_000, 100)
        for model in ("ridge", "lasso"):
            peer, peer_score = time_peer(tall, model)
            ours, memory, score = time_ours(program, tall, model, 1)
            two = time_ours(program, tall, model, 2)[0]
            print(f"{model} 20,000 x 100: peer {peer:.2f} s, ours {ours:.3f} s ({peer / ours:.1f} times), {memory:.0f} MB; "
                  f"two threads {two:.3f} s; mean scores differ by {abs(score - peer_score):.0e}")
        for rows, columns in ((200_000, 100), (200, 20_000)):
            seconds, memory, _ = time_ours(program, write_data(Path(folder, "other.csv"), rows, columns), "ridge", 1)
            print(f"ridge {rows:,} x {columns:,}: {seconds:.2f} s, {memory:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
