"""The replication study's cells, and the figures that Fu and Feng published for them."""

from typing import NamedTuple

SEEDS = (0, 1, 2)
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


class Cell(NamedTuple):
    source: str
    protocol: str
    model: str
    seed: int

    @property
    def data_name(self) -> str:
        return f"{self.source.removeprefix('wikimovies-')}-{self.protocol}"

    @property
    def name(self) -> str:
        return f"{self.data_name}-{self.model}-{self.seed}"


CELLS = [
    Cell(source, protocol, model, seed)
    for protocol in ("paper", "strict")
    for source, published in PUBLISHED.items()
    for model in (published if protocol == "paper" else STRICT_MODELS)
    for seed in SEEDS
]
