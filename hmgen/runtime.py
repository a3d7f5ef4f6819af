"""How the process and the compiler are set up for speed. docs/speed.md gives the reasons."""

import atexit
import contextlib
import ctypes
import os
import platform
import re
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

BATCH_SIZE = 128  # records answered together
FAST_CODE = {"xla_cpu_prefer_vector_width": 512}  # Unasked, XLA uses only half of an AVX-512 register.
# Later versions of XLA have no other emitters, and refuse the option.
_OLD_EMITTERS = {"xla_cpu_use_fusion_emitters": False} if version("jaxlib").startswith("0.10.") else {}
QUICK_COMPILATION = {"xla_backend_optimization_level": 0, **_OLD_EMITTERS}
# For many small operations on a CPU: they compile in half the time, and run as fast.
LIGHT_COMPILATION = {
    "xla_backend_optimization_level": 1,
    "xla_llvm_disable_expensive_passes": True,
    **_OLD_EMITTERS,
}
# Unasked, XLA for a CPU merges a recomputed block with the first one, and starts each operation when it can.
LEAN_COMPILATION = {
    "xla_disable_hlo_passes": "cse_barrier_expander",
    "xla_cpu_scheduler_type": "CPU_SCHEDULER_TYPE_MEMORY_OPTIMIZED",
}
_MALLOC_SETTINGS = {  # name: (its number in glibc's malloc.h, value)
    "M_TRIM_THRESHOLD": (-1, 2**31 - 1),
    "M_TOP_PAD": (-2, 64 << 20),  # Another thread's heap then survives when it is empty.
    "M_MMAP_MAX": (-4, 0),
    "M_ARENA_MAX": (-8, 256),  # No worker shares a heap that the compiler has fragmented.
}


def compiler_options(is_light: bool, is_lean: bool = False) -> dict[str, Any]:
    """Return XLA's options for a program, leaving out any that the user has set in XLA_FLAGS."""
    import jax

    wanted = (LIGHT_COMPILATION if is_light else {}) | (LEAN_COMPILATION if is_lean else {})
    own = wanted if jax.default_backend() == "cpu" else {}
    return FAST_CODE | {name: own[name] for name in own if name not in os.environ.get("XLA_FLAGS", "")}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def processor() -> str:
    """Return the processor's model. A virtual machine's name for it is vague, so its numbers follow."""
    info = Path("/proc/cpuinfo")
    fields = dict(re.findall(r"^(.+?)\s*: (.*)$", info.read_text() if info.exists() else "", re.MULTILINE))
    numbers = [
        f"{n} {fields[n]}" for n in ("cpu family", "model", "CPU implementer", "CPU part") if n in fields
    ]
    return ", ".join([fields.get("model name") or platform.processor() or platform.machine(), *numbers])


def power_of_two(length: int, least: int) -> int:
    """Return a padded length. Each new shape costs a compilation, so there are few."""
    return max(least, 1 << (length - 1).bit_length())


def keep_freed_memory() -> None:
    """Have malloc reuse a step's buffers. By default it unmaps them, and every step faults them in anew."""
    if platform.libc_ver()[0] == "glibc":
        for setting, value in _MALLOC_SETTINGS.values():
            ctypes.CDLL(None).mallopt(setting, value)


def step_on_main_thread() -> None:
    """Call before JAX looks for devices. Only the main thread's heap keeps a buffer of over 64 MB."""
    import jax

    jax.config.update("jax_cpu_enable_async_dispatch", False)


def own_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path("~/.cache").expanduser()) / "hmgen"


@cache
def scratch_folder() -> Path:
    """Return a folder that lasts until the process ends."""
    folder = tempfile.mkdtemp(prefix="hmgen-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def cache_compilations() -> None:
    """Call before JAX is imported. JAX's own variables, where the user has set them, win."""
    os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(own_cache()))
    os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0.2")


@contextlib.contextmanager
def on_ctrl_c(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # No other thread may handle signals.
        yield
        return
    earlier = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)


def removed_on_ctrl_c(folder: Path) -> contextlib.AbstractContextManager[None]:
    """Remove a scratch folder on Ctrl-C, where that ends the process at once and no `finally` would run."""

    def remove_and_end(*_: object) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)

    is_fatal = signal.getsignal(signal.SIGINT) == signal.SIG_DFL
    return on_ctrl_c(remove_and_end) if is_fatal else contextlib.nullcontext()
