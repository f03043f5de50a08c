"""Times `ncv run` beside scikit-learn on the same files, and prints the worst ratio first.

It needs NumPy, pandas, scikit-learn, XGBoost and GNU time. Without scikit-survival or R's glmnet, it skips those peers.
"""

import os

# These force OpenBLAS onto an older kernel, which would slow the peer. It reads them as it loads.
for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(variable, None)

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import sklearn
from engine_peers import LEARNERS, TIMES, Shape, score_of_peer, write_table
from threadpoolctl import threadpool_info, threadpool_limits

RUNS = 3
ENOUGH_SECONDS = 1.5


@dataclass(frozen=True)
class Work:
    learner: str
    shape: Shape
    peer: str = "scikit-learn"

    def __str__(self) -> str:
        return f"{self.learner} {self.shape}" + ("" if self.peer == "scikit-learn" else f", against {self.peer}")


@dataclass(frozen=True)
class Timing:
    seconds: float
    score: float
    megabytes: float = 0


LARGE_WORK = [
    Work("lasso", Shape(1000, 1000)),
    Work("lasso", Shape(1000, 1000), "glmnet"),
    Work("elastic_net", Shape(600, 600)),
    Work("logistic", Shape(4000, 50, 30)),
    Work("logistic", Shape(20_000, 100, 2, gaps=0.1)),
    Work("logistic", Shape(2000, 500, 2)),
    Work("logistic", Shape(50_000, 50, 2)),
    Work("logistic_l1", Shape(5000, 20, 2, categories=1000)),
    Work("logistic_l1", Shape(1500, 20, 50)),
    Work("random_forest", Shape(2000, 30, 2)),
    Work("ridge", Shape(20_000, 100)),
    Work("lasso", Shape(20_000, 100)),
    Work("cox", Shape(1000, 30, TIMES)),
]


def every_shape() -> list[Work]:
    """Each learner on a tall, a square and a wide table, with and without gaps and categories."""
    return [Work(name, Shape(rows, columns, learner.classes, gaps, categories))
            for name, learner in LEARNERS.items()
            for rows, columns in ((1500, 20), (200, 200), (100, 600))
            for gaps, categories in ((0, 0), (0.1, 8))]


def can_time(work: Work) -> bool:
    if work.peer == "glmnet":
        return shutil.which("Rscript") is not None
    return work.shape.classes != TIMES or find_spec("sksurv") is not None


def best_of(run: Callable[[], Timing]) -> Timing:
    timings: list[Timing] = []
    while len(timings) < RUNS and sum(timing.seconds for timing in timings) < ENOUGH_SECONDS:
        timings.append(run())
    return min(timings, key=lambda timing: timing.seconds)


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_ours(program: str, path: Path, work: Work) -> Timing:
    """The whole process."""
    shape = work.shape
    options = (f"--target y --model {work.learner} {LEARNERS[work.learner].options} --metric {shape.metric} "
               f"--tune {shape.metric} --repeats 1 --threads 1 --accept --format json")
    options += " --event event" if shape.classes == TIMES else ""
    options += " --keep kind" if shape.categories else ""
    start = seconds_of_children()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", program, "run", str(path), *options.split()],
                          capture_output=True, check=True, text=True)
    score = json.loads(done.stdout)["metrics"][0]["models"][0]["mean"]
    return Timing(seconds_of_children() - start, score, int(done.stderr.split()[-1]) / 1000)


def time_peer(path: Path, work: Work) -> Timing:
    """Reading and fitting, without the interpreter's start and imports."""
    if work.peer == "glmnet":
        script = Path(__file__).with_name("lasso_with_glmnet.R")
        done = subprocess.run(["Rscript", script, path], capture_output=True, check=True, text=True)
        return Timing(*map(float, done.stdout.split()))
    with threadpool_limits(1):
        start = time.process_time()
        score = score_of_peer(path, work.learner, work.shape)
        return Timing(time.process_time() - start, score)


def compare(program: str, path: Path, work: Work) -> tuple[float, str]:
    peer = best_of(lambda: time_peer(path, work))
    ours = best_of(lambda: time_ours(program, path, work))
    ratio = peer.seconds / ours.seconds
    return ratio, (f"{ratio:5.1f} times  {work}: peer {peer.seconds:.2f} s, ours {ours.seconds:.2f} s and "
                   f"{ours.megabytes:.0f} MB; mean scores differ by {abs(ours.score - peer.score):.0e}")


def own_figures(program: str, folder: Path, seed: int) -> None:
    """Targets that have no peer."""
    def measure(name: str, arguments: str) -> None:
        done = subprocess.run(["/usr/bin/time", "-f", "%e %U %S %M", program, *arguments.split()], cwd=folder,
                              capture_output=True, check=True, text=True)
        wall, user, system, kibibytes = map(float, done.stderr.split()[-4:])
        print(f"{name}: {wall:.2f} s, {user + system:.2f} s of the processors, {kibibytes / 1024:.0f} MiB")

    shapes = {"small": Shape(1000, 30, 2), "wide": Shape(1000, 100, 2), "long": Shape(1_000_000, 20, 2),
              "few": Shape(2000, 20), "many": Shape(20_000, 20), "times": Shape(100_000, 20, TIMES)}
    for name, shape in shapes.items():
        write_table(folder / f"{name}.csv", shape, seed)
    risks = pd.read_csv(folder / "times.csv").rename(columns={"y": "time", "x0": "risk"})
    risks[["time", "event", "risk"]].to_csv(folder / "risks.csv", index=False)

    measure("logistic and forest, 1,000 x 30, with importance",
            "run small.csv --target y --model logistic,random_forest --importance")
    measure("logistic, 1,000 x 100", "run wide.csv --target y")
    measure("the same with importance", "run wide.csv --target y --importance")
    measure("C-index of 100,000 rows", "report risks.csv --held-out external")
    for name in ("few", "many"):
        rows = shapes[name].rows
        measure(f"leave-one-out ridge, {rows:,} rows", f"run {name}.csv --target y --outer-folds {rows} --metric rmse")
    measure("logistic, 1,000,000 x 20, four metrics", "run long.csv --target y --also accuracy,brier,f1 -o long.ncv")
    measure("opening that study", "report long.ncv")
    measure("predicting its rows", "predict long.ncv long.csv -o predicted.csv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--seed", type=int, default=0, help="of the tables")
    parser.add_argument("--only", nargs="+", default=[""], metavar="TEXT", help="the work whose name holds one, or own")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the tables there, for a profiler")
    arguments = parser.parse_args()

    warnings.simplefilter("ignore")
    kernels = {f"{blas['internal_api']} {blas['version']} ({blas.get('architecture')})"
               for blas in threadpool_info() if blas["user_api"] == "blas"}
    print(f"scikit-learn {sklearn.__version__}, {', '.join(sorted(kernels))}; processor seconds of one thread")
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for work in LARGE_WORK + every_shape():
            if can_time(work) and any(text in str(work) for text in arguments.only):
                path = Path(arguments.keep or folder, "-".join(map(str, vars(work.shape).values())) + ".csv")
                write_table(path, work.shape, arguments.seed)
                results.append(compare(arguments.program, path, work))
                print(results[-1][1], file=sys.stderr)
        print("\n".join(line for _, line in sorted(results)))
        if any(text in ("", "own") for text in arguments.only):
            own_figures(str(Path(arguments.program).resolve()), Path(folder), arguments.seed)


if __name__ == "__main__":
    main()
