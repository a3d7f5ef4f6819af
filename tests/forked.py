"""A real process that has imported hmgen already, which spares each one most of its time."""

import atexit
import gc
import multiprocessing
import multiprocessing.util
import os
import sys
import tempfile
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "forked",
        "hmgen.cli.commands",
        "hmgen.train.job",
        *(f"hmgen.models.{n}.family" for n in ("published", "faithful", "reader")),
    ]
)
gc.set_threshold(100_000, 50, 100)  # Tracing makes many objects, and little garbage.


def _run(target, arguments, devices, env, folder):
    import jax

    for number, name in enumerate(("out", "err"), start=1):
        os.dup2(os.open(Path(folder, name), os.O_WRONLY), number)
    os.environ.update(env)
    jax.config.update("jax_num_cpu_devices", devices)
    jax.config.update("jax_compilation_cache_dir", os.environ["JAX_COMPILATION_CACHE_DIR"])
    sys.argv = ["hmgen", *map(str, arguments)]
    try:
        target()
    finally:
        atexit._run_exitfuncs()  # multiprocessing skips these, and a host takes its leave in one.


class Forked:
    """As much of `subprocess.Popen` as the tests use. `target` is a function of a module."""

    def __init__(self, target, *arguments, devices=1, env=None):
        self._folder = Path(tempfile.mkdtemp(dir=multiprocessing.util.get_temp_dir()))
        for name in ("out", "err"):
            (self._folder / name).touch()
        self._process = _CONTEXT.Process(
            target=_run, args=(target, arguments, devices, env or {}, self._folder)
        )
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def communicate(self, _stdin="", timeout=None):
        self._process.join(timeout)
        assert self.returncode is not None, "it did not end in time"
        return tuple((self._folder / name).read_text(encoding="utf-8") for name in ("out", "err"))
