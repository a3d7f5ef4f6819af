import fcntl
import gc
import os
from importlib.metadata import version
from pathlib import Path

import pytest
from hypothesis import settings
from jaxtyping import install_import_hook

# Compiling is nearly all of the tests' time, so it is unoptimised, and shared among their processes.
os.environ["XLA_FLAGS"] = (
    "--xla_backend_optimization_level=0 --xla_llvm_disable_expensive_passes=true "
    "--xla_cpu_parallel_codegen_split_count=1"
)
if version("jaxlib").startswith("0.10."):  # Later ones end the process at this flag.
    os.environ["XLA_FLAGS"] += " --xla_cpu_use_fusion_emitters=false"
os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(Path(__file__).parents[1] / "build" / "test-cache"))
os.environ["JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS"] = "0.2"
os.environ["JAX_TRACEBACK_IN_LOCATIONS_LIMIT"] = "0"
os.environ["JAX_INCLUDE_FULL_TRACEBACKS_IN_LOCATIONS"] = os.environ["FLAX_PROFILE"] = "false"
# Python 3.11's fork server is not given this process's path.
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parent)])
)
# `own_cache` would move the downloaded models too, and every run would fetch them again.
os.environ.setdefault("HF_HOME", str(Path(os.environ.get("XDG_CACHE_HOME", "~/.cache"), "huggingface")))
# No client looks for credentials.
os.environ |= {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}
os.environ["JAX_PLATFORMS"] = "cpu"
os.environ["JAX_NUM_CPU_DEVICES"] = "1"
os.environ["JAX_NUMPY_RANK_PROMOTION"] = "raise"
ROOT = Path(__file__).parents[1]
WITH_ARRAYS = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts)
    for file in (ROOT / "hmgen" / "models").rglob("[!_]*.py")
    if "from jaxtyping import" in file.read_text() and file.name != "answerer.py"
]
install_import_hook(["hmgen.attention", "hmgen.loss", *WITH_ARRAYS], "shape_checks.checked")

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

SLOWEST_FILES = """cluster sharding tutorial gradcheck model commands asking formats t5 search facts
    research resume parser faithful reader_commands guarantees fine_tuning t5_files queries documents"""


def pytest_collection_modifyitems(items):
    """The slowest files start first, so that no process is left to finish one alone."""
    ranks = {f"test_{name}": rank for rank, name in enumerate(SLOWEST_FILES.split())}
    items.sort(key=lambda item: ranks.get(item.path.stem, len(ranks)))


def pytest_sessionfinish():
    gc.freeze()  # pytest's last collections would spend seconds on JAX's caches.


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """So that no test meets data that other code has encoded."""
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """A folder that the first process to want it makes, and all share. Copy it before changing it."""
    base = tmp_path_factory.getbasetemp()
    root = base if worker_id == "master" else base.parent

    def folder(name, make):
        with (root / f"{name}.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (root / name).exists():
                (root / name).mkdir()
                make(root / name)
        return root / name

    return folder


@pytest.fixture(scope="session")
def data(made_once):
    from support import write_data_set

    return made_once("data", write_data_set)


@pytest.fixture(scope="session")
def unbroken_run(data, made_once):
    """One device, never stopped: what other ways to train are compared with."""
    from support import train

    return made_once("unbroken", lambda run: train(data, run))


@pytest.fixture(scope="session")
def papers_run(data, made_once):
    from support import train

    return made_once("hs-cumuattn", lambda run: train(data, run, model="hs-cumuattn"))
