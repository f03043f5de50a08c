"""How often the 95% intervals from predictions hold the truth, with the program's own learners.

The truth is the score of a run's final model on many new rows, which come from new groups or later times.
The C-index is also tried for one fixed model. Its true value is that under the same censoring.
"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

DATA_SETS = 400
PREDICTORS = 6
NEW_ROWS = 24_000
EFFECT = 0.35
SHARED_VARIANCE = 0.5
PERSISTENCE = 0.8
NAMES = [f"x{column}" for column in range(PREDICTORS)]
PAIRS_PER_NEW_ROW = 20
ROWS_WITH_TIMES = [60, 200, 500]
CENSORING_RATES = [0.2, 1, 4]  # Over the baseline hazard.


@dataclass(frozen=True)
class Scenario:
    name: str
    rows: int
    group_size: int = 1
    is_in_time: bool = False
    log_odds: float | None = None  # Without it, the target is a number.


SCENARIOS = [
    Scenario("Independent", 60),
    Scenario("Independent", 500),
    Scenario("40 groups", 200, group_size=5),
    Scenario("5 sites", 300, group_size=60),
    Scenario("In order of time", 300, is_in_time=True),
    Scenario("Independent, half positive", 100, log_odds=0),
    Scenario("Independent, a sixth positive", 200, log_odds=-2),
    Scenario("40 groups, half positive", 200, group_size=5, log_odds=0),
    Scenario("5 sites, half positive", 300, group_size=60, log_odds=0),
    Scenario("In order of time, half positive", 300, is_in_time=True, log_odds=0),
]


def noise(scenario: Scenario, rows: int, columns: int, random: np.random.Generator) -> Array:
    """Standard normal columns, whose rows are alike within a group, or from one time to the next."""
    values = random.standard_normal((rows, columns))
    if scenario.group_size > 1:
        shared = np.repeat(random.standard_normal((rows // scenario.group_size, columns)), scenario.group_size, axis=0)
        values = np.sqrt(SHARED_VARIANCE) * shared + np.sqrt(1 - SHARED_VARIANCE) * values
    for row in range(1, rows if scenario.is_in_time else 0):
        values[row] = PERSISTENCE * values[row - 1] + np.sqrt(1 - PERSISTENCE**2) * values[row]
    return values


def draw(scenario: Scenario, rows: int, random: np.random.Generator) -> tuple[Array, Array]:
    values = noise(scenario, rows, PREDICTORS + 1, random)
    x, y = values[:, 1:], EFFECT * values[:, 1:].sum(axis=1) + values[:, 0]
    return (x, y) if scenario.log_odds is None else (x, (1.6 * y + scenario.log_odds > 0).astype(float))


def true_scores(scenario: Scenario, linear: Array, y: Array) -> dict[str, float]:
    if scenario.log_odds is None:
        mse = float(np.mean((linear - y) ** 2))
        return {"r2": 1 - mse / float(y.var()), "mse": mse}
    ranks = linear.argsort().argsort() + 1
    positives, negatives = y.sum(), (1 - y).sum()
    return {"roc_auc": (ranks[y == 1].sum() - positives * (positives + 1) / 2) / (positives * negatives),
            "brier": float(np.mean((1 / (1 + np.exp(-linear)) - y) ** 2)),
            "sensitivity": float(np.mean(linear[y == 1] > 0)),
            "specificity": float(np.mean(linear[y == 0] <= 0))}


def report_on(columns: list[Array], names: list[str], command: list[str]) -> Any:
    """None if the program refuses the table."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "data.csv")
        np.savetxt(table, np.column_stack(columns), fmt="%.6g", delimiter=",", header=",".join(names), comments="")
        done = subprocess.run([*command, str(table), "--accept", "--format", "json"], capture_output=True, check=False)
    return json.loads(done.stdout) if done.returncode == 0 else None


def weights_of(model: Any) -> Array:
    return np.array([model["final"]["coefficients"].get(name, 0) for name in NAMES])


def covers(program: str, scenario: Scenario, seed: int, new: tuple[Array, Array]) -> dict[str, bool]:
    """By metric. Empty if the program refuses the data set, and without a metric that gets no interval."""
    x, y = draw(scenario, scenario.rows, np.random.default_rng(seed))
    how = "--time" if scenario.is_in_time else "--group" if scenario.group_size > 1 else "--ignore"
    units = (np.arange(scenario.rows) // scenario.group_size).astype(float)
    report = report_on([x, y, units], [*NAMES, "y", "unit"],
                       [program, "run", "--target", "y", how, "unit", "--repeats", "1"])
    if report is None:
        return {}

    model = report["metrics"][0]["models"][0]
    figures = {**report["predictions"]["models"][0]["pooled"], report["metrics"][0]["name"]: model["estimate"]}
    truths = true_scores(scenario, new[0] @ weights_of(model) + model["final"]["intercept"], new[1])
    return {metric: interval[0] <= truth <= interval[1]
            for metric, truth in truths.items() if (interval := figures[metric]["interval"])}


def draw_times(rows: int, censoring: float, random: np.random.Generator) -> tuple[Array, Array, Array]:
    """Predictors, times and events, with proportional hazards and independent censoring."""
    x = random.standard_normal((rows, PREDICTORS))
    event = random.exponential(np.exp(-EFFECT * x.sum(axis=1)))
    end = random.exponential(1 / censoring, rows)
    return x, np.minimum(event, end), (event <= end).astype(float)


def comparable_pairs(x: Array, time: Array, event: Array) -> Array:
    """For a sample of the pairs, the predictors of the row with the earlier event less those of the other."""
    return np.vstack([(x - np.roll(x, shift, axis=0))[(event == 1) & (time < np.roll(time, shift))]
                      for shift in range(1, PAIRS_PER_NEW_ROW + 1)])


def covers_c_index(program: str, rows: int, censoring: float, seed: int, pairs: Array) -> dict[str, bool]:
    """For a run and for a fixed model, which has the true weights. Without one that is refused or gets no interval."""
    x, time, event = draw_times(rows, censoring, np.random.default_rng(seed))
    found = {}
    if report := report_on([x, time, event], [*NAMES, "time", "event"],
                           [program, "run", "--target", "time", "--event", "event", "--repeats", "1"]):
        model = report["metrics"][0]["models"][0]
        found["run"] = model["estimate"]["interval"], weights_of(model)
    if report := report_on([time, event, EFFECT * x.sum(axis=1)], ["time", "event", "risk"],
                           [program, "report", "--held-out", "external"]):
        found["fixed"] = report["predictions"]["models"][0]["pooled"]["c_index"]["interval"], np.ones(PREDICTORS)
    return {kind: interval[0] <= np.mean(pairs @ weights > 0) <= interval[1]
            for kind, (interval, weights) in found.items() if interval}


def print_c_index_coverage(program: str) -> None:
    print("| Rows | Censored | Cox run | Fixed model | Not counted |\n|--:|--:|--:|--:|--:|")
    for censoring in CENSORING_RATES:
        x, time, event = draw_times(NEW_ROWS, censoring, np.random.default_rng(DATA_SETS))
        pairs = comparable_pairs(x, time, event)
        for rows in ROWS_WITH_TIMES:
            results = [covers_c_index(program, rows, censoring, seed, pairs) for seed in range(DATA_SETS)]
            run, fixed = ([result[kind] for result in results if kind in result] for kind in ("run", "fixed"))
            print(f"| {rows} | {1 - event.mean():.0%} | {np.mean(run):.1%} | {np.mean(fixed):.1%} "
                  f"| {DATA_SETS - len(run)} and {DATA_SETS - len(fixed)} |", flush=True)


def print_coverage(program: str) -> None:
    print("| Rows | Which are | Coverage | Refused |\n|--:|---|---|--:|")
    for scenario in SCENARIOS:
        # New rows are drawn apart, since only their common distribution counts.
        new = draw(Scenario("", 0, log_odds=scenario.log_odds), NEW_ROWS, np.random.default_rng(DATA_SETS))
        with ThreadPoolExecutor(2) as pool:
            runs = [pool.submit(covers, program, scenario, seed, new) for seed in range(DATA_SETS)]
        results = [run.result() for run in runs]
        metrics = dict.fromkeys(metric for result in results for metric in result)
        rates = (f"{metric} {np.mean([result[metric] for result in results if metric in result]):.1%}"
                 for metric in metrics)
        print(f"| {scenario.rows} | {scenario.name} | {', '.join(rates)} | {results.count({})} |", flush=True)


if __name__ == "__main__":
    print_coverage(sys.argv[1])
    print()
    print_c_index_coverage(sys.argv[1])
