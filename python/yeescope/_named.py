from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


def missing(noun: str, name: str, known: Collection[str]) -> KeyError:
    return KeyError(f"there is no {noun} {name!r}, only {list(known)}")


def complex_parts(name: str, known: Collection[str]) -> tuple[str, str] | None:
    """The names under which a complex quantity is stored, such as `Ez_re` and `Ez_im`."""
    parts = (f"{name}_re", f"{name}_im") if name else ("re", "im")
    return parts if parts[0] in known and parts[1] in known else None


class Lazy(Mapping[str, T]):
    """Things that are made when they are first asked for."""

    def __init__(self, noun: str, names: Collection[str], make: Callable[[str], T]) -> None:
        self._noun, self._names, self._make = noun, names, make
        self._made: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._names:
            raise missing(self._noun, name, self._names)
        if name not in self._made:
            self._made[name] = self._make(name)
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<{self._noun}s: {', '.join(self)}>"
