"""Functions that a setting calls for by name. A run stores the name, and not the code."""

from typing import Generic, TypeVar

import jax

from hmgen.errors import InputError

Entry = TypeVar("Entry")


class Registry(Generic[Entry]):
    def __init__(self, kind: str, register: str, built_in: dict[str, Entry]) -> None:
        """Start with the built-in entries. `register` names the public function that adds one."""
        self._kind, self._register, self._built_in, self._entries = kind, register, set(built_in), built_in

    def add(self, name: str, entry: Entry) -> None:
        if name in self._built_in:
            raise ValueError(f"{name!r} is a built-in {self._kind}; choose another name")
        if self._entries.get(name, entry) != entry:
            jax.clear_caches()  # A compiled model knows it by name alone.
        self._entries[name] = entry

    def __getitem__(self, name: str) -> Entry:
        if name not in self._entries:
            raise InputError(
                f"{self._kind} {name!r} is not registered (known: {', '.join(self._entries)}); "
                f"call {self._register}({name!r}, function) first"
            )
        return self._entries[name]
