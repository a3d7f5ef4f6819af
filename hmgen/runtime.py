"""How the process and the compiler are set up for speed. docs/speed.md gives the reasons."""

import contextlib
import ctypes
import os
import platform
import re
import warnings
from pathlib import Path
from typing import Any

BATCH_SIZE = 128  # records answered together
_MALLOC_SETTINGS = {  # name: (its number in glibc's malloc.h, value)
    "M_TRIM_THRESHOLD": (-1, 2**31 - 1),
    "M_TOP_PAD": (-2, 64 << 20),  # Another thread's heap then survives when it is empty.
    "M_MMAP_MAX": (-4, 0),
    "M_ARENA_MAX": (-8, 256),  # No worker shares a heap that the compiler has fragmented.
}


def compiler_options() -> dict[str, Any]:
    """XLA uses only half of an AVX-512 register unless it is asked. Other devices ignore this."""
    return {"xla_cpu_prefer_vector_width": 512}


def power_of_two(length: int, least: int) -> int:
    """A padded length. Each new shape costs a compilation, so there are few."""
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


def cache_compilations() -> None:
    """Call before JAX is imported. JAX's own variables, where the user has set them, win."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path("~/.cache").expanduser()) / "hmgen"
    os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(cache))
    os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0.2")
    show_warning = warnings.showwarning

    def drop_torn_entries(message: Warning | str, *details: Any, **more: Any) -> None:
        # A job killed while it writes an entry leaves half of it, and JAX would never write that one again.
        if torn := re.match(r"Error reading persistent compilation cache entry for '(\w+)'", str(message)):
            for entry in cache.glob(f"{torn[1]}-*"):
                with contextlib.suppress(OSError):
                    entry.unlink()
        show_warning(message, *details, **more)

    warnings.showwarning = drop_torn_entries
