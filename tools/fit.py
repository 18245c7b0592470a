"""Fits the ranking's weights, prints figures cross-validated by project, and writes weights.json.

    python tools/fit.py PATH/TO/corpus/score [--with-sealed]

Each weight is pulled towards its value in prior_weights.json, so a signal that the logs say little about keeps the
weight that common sense gave it.
"""

from __future__ import annotations

import argparse
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from logwhy.causes.scoring import GOOD_EVIDENCE, HIGH, WEIGHTS_FILE, Signals, Standings, Weights, probability
from training_set import Example, corpus_sources, examples_of, recorded_sources

Vector = NDArray[np.float64]
Loss = Callable[[Vector], tuple[float, Vector]]
"""From the rows' scores to the loss and its gradient."""

PRIOR = Weights(**json.loads(Path(__file__).with_name("prior_weights.json").read_text()))
FOLDS = 5
FEWEST_PROJECTS = 8
"""A signal with no prior must occur in this many projects, so that no repository's wording is learnt."""
FORM_SHARES = {"raw": 1.0, "bare": 0.5, "step": 0.4, "flat": 0.25}
RECORDED_SHARE = 0.5
PULL = {"rank": 3.0, "word": 4.0, "failed": 1.0, "right": 3.0}
SMALLEST_WEIGHT = 0.04


def shares_of(examples: Sequence[Example]) -> Vector:
    """A project counts for little more with many logs than with one."""
    keys = [(each.source.project, each.source.set, each.source.form) for each in examples]
    sizes = Counter(keys)
    kinds = [RECORDED_SHARE if each.source.set == "recorded" else FORM_SHARES[each.source.form] for each in examples]
    return np.array([kind / sizes[key] ** 0.6 for key, kind in zip(keys, kinds, strict=True)])


def fitted(rows: Sequence[Signals], projects: Sequence[str], loss: Loss, prior: Signals, pull: float) -> Signals:
    seen_in = defaultdict(set)
    for signals, project in zip(rows, projects, strict=True):
        for name in signals:
            seen_in[name].add(project)
    names = sorted({name for name, seen in seen_in.items() if len(seen) >= FEWEST_PROJECTS} | set(prior))
    columns = {name: index for index, name in enumerate(names)}
    cells = [
        (value, row, columns[name]) for row, each in enumerate(rows) for name, value in each.items() if name in columns
    ]
    values, at_rows, at_columns = (np.array(part) for part in zip(*cells, strict=True))
    matrix = csr_array((values, (at_rows, at_columns)), shape=(len(rows), len(names)))
    centre = np.array([prior.get(name, 0.0) for name in names])
    pulls = np.array([PULL["word"] if name.startswith("word: ") else pull for name in names])

    def objective(weights: Vector) -> tuple[float, Vector]:
        value, gradient = loss(matrix @ weights)
        away = weights - centre
        return value + float(pulls @ away**2) / 2, matrix.T @ gradient + pulls * away

    best = minimize(objective, centre, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    return {
        name: round(float(weight), 2)
        for name, weight in zip(names, best, strict=True)
        if abs(weight) >= SMALLEST_WEIGHT
    }


def fit_rank(examples: Sequence[Example]) -> Signals:
    """A softmax over each log's candidates, in which any labelled line is a right answer."""
    usable = [each for each in examples if any(each.is_right)]
    shares = shares_of(usable)
    sizes = [len(each.entries) for each in usable]
    starts, log_of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(usable)), sizes)
    is_right = np.concatenate([each.is_right for each in usable])

    def loss(scores: Vector) -> tuple[float, Vector]:
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[log_of])
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_right, starts) + 1e-12
        return float(shares @ np.log(total / right)), shares[log_of] * odds * (
            1 / total[log_of] - is_right / right[log_of]
        )

    rows = [entry.signals for each in usable for entry in each.entries]
    return fitted(rows, [usable[index].source.project for index in log_of], loss, PRIOR.rank, PULL["rank"])


def fit_chance(name: str, cases: Sequence[tuple[Example, Signals, bool]]) -> Signals:
    examples, rows, answers = zip(*cases, strict=True)
    shares, truth = shares_of(examples), np.array(answers, dtype=float)

    def loss(scores: Vector) -> tuple[float, Vector]:
        return float(shares @ (np.logaddexp(0, scores) - truth * scores)), shares * (1 / (1 + np.exp(-scores)) - truth)

    return fitted(rows, [each.source.project for each in examples], loss, getattr(PRIOR, name), PULL[name])


def fold_of(example: Example) -> int:
    return zlib.crc32(example.source.project.encode()) % FOLDS


def fit_trust(ranked: Sequence[tuple[Example, Standings]]) -> tuple[Signals, Signals]:
    """The `failed` and `right` weights, from rankings of projects that the ranker had not seen."""
    failed = [
        (each, standings.winner_signals() | each.log_signals, bool(each.source.spans))
        for each, standings in ranked
        if each.log_signals is not None
    ]
    right = [
        (each, standings.winner_signals(), each.is_right[standings.order[0]])
        for each, standings in ranked
        if each.source.spans
    ]
    return fit_chance("failed", failed), fit_chance("right", right)


def cross_validate(examples: Sequence[Example]) -> list[tuple[Example, Standings]]:
    ranks = [fit_rank([each for each in examples if fold_of(each) != fold]) for fold in range(FOLDS)]
    ranked = [(each, Standings(each.entries, ranks[fold_of(each)])) for each in examples if each.entries]
    trusts = [fit_trust([pair for pair in ranked if fold_of(pair[0]) != fold]) for fold in range(FOLDS)]
    tally: dict[tuple[str, str], dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for each, standings in [*ranked, *((each, None) for each in examples if not each.entries)]:
        failure = trust = 0.0
        hits = [each.is_right[index] for index in standings.order] if standings else []
        if standings:
            winner, (failed, right) = standings.winner_signals(), trusts[fold_of(each)]
            failure = 1.0 if each.log_signals is None else probability(winner | each.log_signals, failed)
            trust = min(failure, probability(winner, right))
        answered = failure >= GOOD_EVIDENCE
        marks = {"false_alarms": answered}
        if each.source.spans:
            marks = {
                "top1": answered and any(hits[:1]),
                "answered": answered,
                "raised": any(hits),
                "high": trust >= HIGH,
            }
            marks |= {"right_when_high": hits[0]} if trust >= HIGH else {}
        for key, value in marks.items():
            tally[each.source.form, each.source.set][key].append(value)
    for (form, name), columns in sorted(tally.items()):
        print(f"{form:5}{name:9}", "  ".join(f"{key} {100 * np.mean(values):5.1f}%" for key, values in columns.items()))
    return ranked


def fit(examples: Sequence[Example]) -> None:
    weights = Weights(fit_rank(examples), *fit_trust(cross_validate(examples)))
    Path(WEIGHTS_FILE).write_text(json.dumps(weights._asdict(), indent=1) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("score", type=Path, help="the corpus's score script")
    parser.add_argument("--with-sealed", action="store_true", help="also fit on the sealed projects")
    options = parser.parse_args()
    fit(examples_of(options.score, [*corpus_sources(options.score, options.with_sealed), *recorded_sources()]))
