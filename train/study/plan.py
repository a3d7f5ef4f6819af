"""The replication study's runs and claims, and the figures that Fu and Feng published.

The claims, their seeds and their analysis were fixed before any of those seeds was run. The part
`heterogeneous` took its settings and its number of seeds from pilots on dev, at seeds 1000 and 1001.
"""

from statistics import fmean
from typing import Any, NamedTuple

FIRST_SEEDS = 3  # These suggested the analysis, so the claims are tested on later ones alone.
SYNTHETIC, WIKIPEDIA = "wikimovies-synthetic", "wikimovies-wikipedia"
COLUMNS = {
    SYNTHETIC: ("redundancy", "c_single", "c_part", "c_perfect", "enrich"),
    WIKIPEDIA: ("bleu", "redundancy", "c_part", "c_perfect", "enrich"),
}
PUBLISHED = {
    SYNTHETIC: {  # Table 3
        "genqa": (0.1109, 91.25, 69.19, 38.92, 0.1535),
        "hs-genqa": (0.1218, 94.10, 76.47, 50.10, 0.1951),
        "genqa-attnhist": (0.1280, 95.99, 73.44, 44.94, 0.1903),
        "checklist": (0.1176, 93.80, 76.32, 50.04, 0.1963),
        "hs-attnhist": (0.1295, 97.17, 77.90, 51.55, 0.1996),
        "hs-cumuattn": (0.0983, 98.15, 77.28, 50.79, 0.1665),
    },
    WIKIPEDIA: {  # Table 4
        "genqa": (42.50, 0.2603, 62.80, 18.24, 0.5903),
        "checklist": (43.69, 0.2744, 63.42, 18.23, 0.6094),
        "hs-cumuattn": (44.97, 0.2385, 64.06, 19.09, 0.6218),
    },
}
PUBLISHED_CASES = {SYNTHETIC: (47_226, 8_895, 8_910), WIKIPEDIA: (47_309, 3_954, 4_093)}
STRICT_MODELS = ("hs-cumuattn", "faithful")

HETEROGENEOUS = "heterogeneous"  # a part, and the protocol of its runs
# In the two pilots, hs-cumuattn's Redundancy less hs-attnhist's was +0.014 and -0.032. At that variance, this
# is the fewest seeds whose 95% interval is narrower than the paper's effect, 0.031.
HETEROGENEOUS_SEEDS = 7
LONG_SEEDS = 2  # These are also trained for twice the steps, to show what more training would bring.
TWIN_SHARES = {"no-twins": 0.0, "": 0.5, "all-twins": 1.0}  # by variant

# What a variant changes of its protocol's data and settings.
VARIANTS: dict[str, dict[str, Any]] = {
    "": {},
    "shuffled": {"shuffle": True},
    "own-preset": {"own_preset": True},  # as the strict runs have, so that only the protocol differs
    "shuffled-hashed": {"shuffle": True, "settings": {"values": "hashed"}},
    "no-sum": {"settings": {"checklist_sum": False}},
    "no-pointers": {"settings": {"checklist_pointers": False}},
    "no-twins": {},
    "all-twins": {},
    "long": {"stretch": 2},
}


class Arm(NamedTuple):
    source: str
    protocol: str
    model: str
    variant: str = ""


class RunSpec(NamedTuple):
    source: str
    protocol: str
    model: str
    seed: int
    variant: str = ""

    @property
    def arm(self) -> Arm:
        return Arm(self.source, self.protocol, self.model, self.variant)

    @property
    def is_shuffled(self) -> bool:
        return VARIANTS[self.variant].get("shuffle", False)

    @property
    def twin_share(self) -> float | None:
        return TWIN_SHARES.get(self.variant, TWIN_SHARES[""]) if self.protocol == HETEROGENEOUS else None

    @property
    def data_name(self) -> str:
        name = f"{self.source.removeprefix('wikimovies-')}-{self.protocol}" + "-shuffled" * self.is_shuffled
        return name if self.twin_share is None else f"{name}-{self.twin_share:.0%}".removesuffix("%")

    @property
    def name(self) -> str:
        parts = (
            self.source.removeprefix("wikimovies-"),
            self.protocol,
            self.model,
            self.variant,
            str(self.seed),
        )
        return "-".join(filter(None, parts))


class Claim(NamedTuple):
    text: str
    source: str
    metric: str
    sign: int
    pairs: tuple[tuple[str, str], ...]  # a model with the part, and the same model without
    seeds: int  # new ones: enough to tell the paper's effect from 0, by the first seeds' variance
    protocol: str = "paper"
    variant: str = ""

    @property
    def models(self) -> list[str]:
        return [model for model in PUBLISHED[self.source] if any(model in pair for pair in self.pairs)]

    @property
    def published(self) -> float:
        table, column = PUBLISHED[self.source], COLUMNS[self.source].index(self.metric)
        return fmean(table[a][column] - table[b][column] for a, b in self.pairs)


_SPLIT = (("hs-genqa", "genqa"), ("hs-attnhist", "genqa-attnhist"))
_HISTORY = (("genqa-attnhist", "genqa"), ("hs-attnhist", "hs-genqa"))
CLAIMS = (
    Claim("Split states raise coverage", SYNTHETIC, "c_perfect", 1, _SPLIT, 5),
    Claim("History attention raises coverage", SYNTHETIC, "c_perfect", 1, _HISTORY, 16),
    Claim(
        "Cumulative attention lowers redundancy",
        SYNTHETIC,
        "redundancy",
        -1,
        (("hs-cumuattn", "hs-attnhist"),),
        9,
    ),
    Claim("The whole model raises BLEU (Table 4)", WIKIPEDIA, "bleu", 1, (("hs-cumuattn", "genqa"),), 5),
)
# The three claims of Table 3 again. Here a run counts with its last checkpoint, on test.
HETEROGENEOUS_CLAIMS = tuple(
    claim._replace(protocol=HETEROGENEOUS, seeds=HETEROGENEOUS_SEEDS) for claim in CLAIMS[:3]
)
# The claim for cumulative attention at each share of twins. If twins are why it helps, its lead grows.
TWIN_CLAIMS = {share: HETEROGENEOUS_CLAIMS[2]._replace(variant=name) for name, share in TWIN_SHARES.items()}
# These are reported beside the claims, with no verdict.
WHOLE_MODEL = tuple(
    Claim("The whole model", SYNTHETIC, metric, sign, (("hs-cumuattn", "genqa"),), 0)
    for metric, sign in (("redundancy", -1), ("c_perfect", 1))
)
LONG = Arm(SYNTHETIC, HETEROGENEOUS, "hs-cumuattn", "long")
ARMS = {
    HETEROGENEOUS: list(
        dict.fromkeys(
            Arm(SYNTHETIC, HETEROGENEOUS, model, claim.variant)
            for claim in (*HETEROGENEOUS_CLAIMS, *TWIN_CLAIMS.values())
            for model in claim.models
        )
    ),
    "tables": [
        Arm(source, protocol, model)
        for protocol in ("paper", "strict")
        for source, published in PUBLISHED.items()
        for model in (published if protocol == "paper" else STRICT_MODELS)
    ],
    "order": [Arm(SYNTHETIC, "strict", model, "shuffled") for model in STRICT_MODELS],
    "protocol": [Arm(source, "paper", "hs-cumuattn", "own-preset") for source in PUBLISHED],
    "checklist": [
        *(Arm(SYNTHETIC, "paper", "checklist", variant) for variant in ("no-sum", "no-pointers")),
        *(
            Arm(SYNTHETIC, "paper", m, v)
            for v in ("shuffled", "shuffled-hashed")
            for m in ("genqa", "checklist")
        ),
    ],
}
PARTS = ("tables", "claims", HETEROGENEOUS, "order", "protocol", "checklist")


def specs_of(part: str, seeds: int | None = None) -> list[RunSpec]:
    """Return a part's runs. More seeds add runs only at the end, so each keeps its number."""
    if part == "claims":
        planned = max(claim.seeds for claim in CLAIMS)
        specs = (
            RunSpec(claim.source, "paper", model, FIRST_SEEDS + number)
            for number in range(seeds or planned)
            for claim in CLAIMS
            if number < claim.seeds or number >= planned
            for model in claim.models
        )
        return list(dict.fromkeys(specs))
    if part == HETEROGENEOUS:  # Seed by seed, so that a study that stops early is balanced.
        return [
            RunSpec(*arm[:3], seed, arm.variant)
            for seed in range(seeds or HETEROGENEOUS_SEEDS)
            for arm in ARMS[part] + [LONG] * (seed < LONG_SEEDS)
        ]
    first = [(arm, seed) for arm in ARMS[part] for seed in range(FIRST_SEEDS)]
    later = [(arm, seed) for seed in range(FIRST_SEEDS, seeds or 0) for arm in ARMS[part]]
    return [RunSpec(*arm[:3], seed, arm.variant) for arm, seed in first + later]


# Each run answers these. The first is the paper's own example, and the last has only unseen names.
CASE_STUDIES = {
    "the movie Torn Curtain starred who?": [
        ("actor", "Julie Andrews"),
        ("starred_actors", "Julie Andrews"),
        ("starred_actors", "Paul Newman"),
        ("movie", "Torn Curtain"),
        ("year", "1966"),
        ("director", "Alfred Hitchcock"),
        ("actor", "Paul Newman"),
    ],
    "who directed Livid?": [
        ("movie", "Livid"),
        ("directed_by", "Julien Maury"),
        ("directed_by", "Alexandre Bustillo"),
    ],
    "who acted in Tin Harbour?": [
        ("movie", "Tin Harbour"),
        *(("starred_actors", name) for name in ("Cleo Nash", "Ida Quill", "Otto Brel")),
    ],
}
