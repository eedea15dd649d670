from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TypeAlias, final

__all__ = ["VERSION", "Engine", "Error", "PolicyError"]

_Path: TypeAlias = str | PathLike[str]

VERSION: str

class Error(Exception): ...
class PolicyError(Error): ...

@final
class Engine:
    @staticmethod
    def from_files(files: Sequence[_Path], program: _Path | None) -> Engine: ...
    @staticmethod
    def from_text(name: str, text: str, program: _Path | None) -> Engine: ...
    def check(self, command: str, cwd: _Path | None, facts: Mapping[str, str] | None) -> tuple[int, str]: ...
    def check_many(
        self, commands: Sequence[str], cwd: _Path | None, facts: Mapping[str, str] | None
    ) -> list[tuple[int, str]]: ...
