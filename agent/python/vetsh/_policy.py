import csv
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TypeAlias, final

from ._engine import VERSION, Engine
from ._verdict import Decision, Verdict

_Path: TypeAlias = str | PathLike[str]
_DECISIONS = (Decision.ALLOW, Decision.ASK, Decision.DENY)


def _installed_program() -> Path | None:
    """The `vetsh` that was installed with this module. It finds out whether this machine can contain commands."""
    packages = Path(__file__).parent.parent
    try:
        with open(packages / f"vetsh-{VERSION}.dist-info" / "RECORD", encoding="utf-8", newline="") as record:
            return next((packages / row[0] for row in csv.reader(record) if row and row[0].endswith("bin/vetsh")), None)
    except OSError:
        return None


@final
class Policy:
    """Rules to judge commands by. Make one with `load` or `from_text`; threads may share it.

    As for the `vetsh` program, the machine's managed policy and the user's saved approvals are joined to it.
    """

    __slots__ = ("_engine",)

    def __init__(self, engine: Engine, /) -> None:
        if not isinstance(engine, Engine):
            raise TypeError("make a policy with `Policy.load` or `Policy.from_text`")
        self._engine = engine

    @staticmethod
    def load(*files: _Path) -> "Policy":
        """Joins these files. With none, it is `$VETSH_POLICY`, else the user's `policy.yaml`, else the default."""
        return Policy(Engine.from_files(files, _installed_program()))

    @staticmethod
    def from_text(text: str, *, name: str = "<policy>") -> "Policy":
        """Reads YAML as if it were the file `name`, which errors cite and relative paths in it start from."""
        return Policy(Engine.from_text(name, text, _installed_program()))

    def check(self, command: str, *, cwd: _Path | None = None, facts: Mapping[str, str] | None = None) -> Verdict:
        """Judges a command that would run in `cwd`, by default the working directory.

        `facts` are what `when` and `unless` go by where the command does not say, such as `{"context": "prod"}`.
        """
        decision, json = self._engine.check(command, cwd, facts)
        return Verdict(command, _DECISIONS[decision], json)

    def check_many(
        self, commands: Iterable[str], *, cwd: _Path | None = None, facts: Mapping[str, str] | None = None
    ) -> list[Verdict]:
        """Judges each command on its own, as `check` does, and gives the verdicts in order."""
        if isinstance(commands, str):
            raise TypeError("`check_many` takes several commands; for one, use `check`")
        commands = tuple(commands)
        judged = self._engine.check_many(commands, cwd, facts)
        return [Verdict(command, _DECISIONS[decision], json) for command, (decision, json) in zip(commands, judged)]
