"""The names of splits and protocols, and choices that depend on a name and a seed alone."""

import hashlib
import random
from collections.abc import Sequence

from hmgen.errors import InputError
from hmgen.text.tokens import fold

PROTOCOLS = ("strict", "paper")
SPLITS = ("train", "dev", "test")
WORDING_SPLIT = "test-wording"


def check_protocol(protocol: str, known: Sequence[str] = PROTOCOLS) -> None:
    if protocol not in known:
        raise InputError(f"unknown protocol {protocol!r}; choose from {', '.join(known)}")


def stable_hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


def hashed_split(name: str) -> str:
    """Return the split that a name falls in, 80 / 10 / 10."""
    return {8: "dev", 9: "test"}.get(stable_hash(fold(name)) % 10, "train")


def seeded(seed: int, *purpose: str) -> random.Random:
    """Return a generator for one decision, so that no record depends on those made before it."""
    return random.Random("/".join([str(seed), *purpose]))
