import re
import subprocess
import sys
from pathlib import Path

import pytest

import hmgen


def test_the_tutorial_runs_and_its_score_learns(tmp_path):
    page = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text(encoding="utf-8")
    # A user's own train.py must not collide with hmgen.train.
    (tmp_path / "train.py").write_text("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)))
    result = subprocess.run([sys.executable, "train.py"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    answer = result.stdout.splitlines()[0]
    assert "Ida Quill" in answer and "direct" in answer
    with pytest.raises(hmgen.InputError, match="register_score\\('product'"):
        hmgen.load(tmp_path / "runs" / "product")
