"""Settings as users write them: in YAML, and as `--set KEY=VALUE`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from hmgen.errors import InputError


class _Loader(yaml.SafeLoader):
    """PyYAML would let the later of two equal keys win in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        names = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in names[:position]:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is set twice", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def _parse_yaml(text: str | bytes, where: str) -> Any:
    try:
        return yaml.load(text, _Loader)
    except RecursionError:
        raise InputError(f"{where}: the YAML is nested too deeply") from None
    except ValueError as error:  # such as a date that does not exist
        raise InputError(f"{where}: not valid YAML ({error})") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f":{mark.line + 1}" if mark else ""
        raise InputError(f"{where}{line}: not valid YAML ({getattr(error, 'problem', error)})") from None


def read_settings(path: Path) -> dict[str, Any]:
    settings = _parse_yaml(path.read_bytes(), str(path)) or {}
    if not isinstance(settings, dict):
        raise InputError(f"{path}: expected lines of `setting: value`")
    return settings


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """Return `--set KEY=VALUE` options as settings."""
    settings = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set {assignment}: expected KEY=VALUE")
        settings[name.strip()] = _parse_yaml(value, f"--set {name}")
    return settings
