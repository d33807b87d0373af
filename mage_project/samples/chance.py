"""Repeatable randomness, shared by the generators."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator


def seeded(*identity: object) -> Generator:
    """A stream of its own for each identity, the same in every process (unlike `hash`)."""
    digest = hashlib.sha256("/".join(map(str, identity)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def pick(rng: Generator, weights: Mapping[Any, float], count: int) -> np.ndarray:
    """Draw keys in proportion to their weights."""
    shares = np.array(list(weights.values()), dtype=float)
    return rng.choice(np.array(list(weights)), count, p=shares / shares.sum())


def spread(quantiles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Place quantiles along unit intervals, densest where the weight is highest, keeping order."""
    cumulative = np.concatenate([[0], np.cumsum(weights)]) / weights.sum()
    return np.interp(quantiles, cumulative, np.arange(len(cumulative)))
