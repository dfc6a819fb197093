"""Seeded random numbers from an integer hash, and so the same on every machine and in every numpy."""

import zlib

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_TABLE_SIZE = 1 << 16
_TURNS, _STEPS_A_TURN = _TABLE_SIZE // 2, 4


def stream(seed: int, purpose: str) -> int:
    """A separate seed for each purpose, so that a change to one random effect leaves the others alone."""
    mixed = zlib.crc32(purpose.encode(), seed & 0xFFFFFFFF) * 0x9E3779B1 & 0xFFFFFFFF
    return mixed ^ mixed >> 15


def white(seed: int, count: int) -> Numbers:
    """`count` independent numbers from -1 to 1, by the finaliser of MurmurHash3."""
    bits = np.arange(count, dtype=np.uint32) * np.uint32(0x9E3779B1) + np.uint32(seed)
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
        bits = (bits ^ bits >> np.uint32(shift)) * np.uint32(factor)
    return bits / 2.0**31 - 1


_TABLE = white(1, _TABLE_SIZE)
_EASED = (1 - np.cos(np.pi * np.arange(_STEPS_A_TURN) / _STEPS_A_TURN)) / 2
_WANDERING = (_TABLE[:-1, None] + np.diff(_TABLE)[:, None] * _EASED).ravel()
_COUNT = np.arange(_WANDERING.size, dtype=np.float64)


def draw(seed: int, purpose: str) -> float:
    """One number from 0 to 1."""
    return float(_TABLE[stream(seed, purpose) % _TABLE_SIZE] + 1) / 2


def wander(seed: int, purpose: str, at: Numbers) -> Numbers:
    """A line that strays between -1 and 1, turning once in each whole step of `at` (0 to 30,000)."""
    return np.interp((at + stream(seed, purpose) % _TURNS) * _STEPS_A_TURN, _COUNT, _WANDERING)
