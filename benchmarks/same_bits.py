"""Whether this tree trains all nine models to the same bits as a released commit, and resumes its runs.

    python benchmarks/same_bits.py [--commit ffad237] [--only NAME]... [--keep FOLDER]

Bits depend on the processor, so the released code is taken from git and run here too.
"""

import argparse
import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
CASES = runpy.run_path(str(ROOT / "tests" / "fingerprints.py"))


def install(commit: str, folder: Path) -> None:
    archive, pip = folder / "source.tar", [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run(["git", "-C", ROOT, "archive", "--prefix=source/", "-o", archive, commit], check=True)
    subprocess.run([*pip, "--target", folder / "site", archive], check=True)


def trained(name: str, run: Path, site: Path | None = None) -> tuple[str, str]:
    """The checksum of the last parameters, and the log. `site` holds another hmgen to train with."""
    data = ROOT / "tests" / "fixtures" / "format-3" / CASES["data_name"](name)
    settings = [
        f"--set={key}={value}" for key, value in (CASES["SETTINGS"][name] | {"save_every": 2}).items()
    ]
    if name == "faithful" and not site and not run.exists():  # A run that has begun needs no telling.
        settings.append("--set=facts=false")
    command = [sys.executable, "-P", "-m", "hmgen.cli", "train", data, "--out", run, *settings]
    result = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": str(site or "")}, stderr=subprocess.PIPE, text=True
    )
    if result.returncode:
        sys.exit(result.stderr)
    progress = json.loads(max(run.glob("checkpoints/*/progress.json")).read_bytes())
    return progress["sha256"]["params"], (run / "metrics.jsonl").read_text()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--commit", default="ffad237")
    parser.add_argument("--only", action="append", choices=list(CASES["SETTINGS"]))
    parser.add_argument("--keep", type=Path, help="holds the released code and its runs, for the next time")
    options, verdicts = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch:
        released = (options.keep or Path(scratch)).absolute() / options.commit
        if not (released / "site").exists():
            released.mkdir(parents=True, exist_ok=True)
            install(options.commit, released)
        for name in options.only or CASES["SETTINGS"]:
            expected = trained(name, released / name, released / "site")
            stopped = shutil.copytree(released / name, Path(scratch, f"{name}-resumed"))
            shutil.rmtree(max(stopped.glob("checkpoints/*")))
            for how, run in {"from the start": Path(scratch, name), "resumed": stopped}.items():
                verdicts.append(trained(name, run) == expected)
                print(f"{name:<16}{how:<16}{'same' if verdicts[-1] else 'DIFFERENT'}", flush=True)
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
