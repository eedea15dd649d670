import json
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, NoReturn, TypeAlias, final

Reason: TypeAlias = Literal[
    "allow_rule",
    "deny_rule",
    "ask_rule",
    "privilege",
    "subshell",
    "syntax",
    "limit",
    "unsafe_argument",
    "credentials",
    "unlisted",
    "dynamic",
]


class Decision(str, Enum):
    """What to do with a command. Each equals its text, such as `"deny"`."""

    ALLOW = "allow"
    ASK = "ask"
    DENY = "deny"

    def __str__(self) -> str:
        return self.value

    def __bool__(self) -> NoReturn:
        raise TypeError("a decision is neither true nor false; compare it with `Decision.ALLOW`")


@final
@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that keeps a segment from being allowed."""

    decision: Decision
    reason: Reason
    span: tuple[int, int]
    """The start and end of its cause, in bytes of the command's UTF-8."""
    argument: int | None
    """The index in `argv` of the argument that caused it. A redirect or a rule is no one argument."""
    contained: bool
    message: str


@final
@dataclass(frozen=True, slots=True)
class Segment:
    """One simple command, or a construct that is not one."""

    decision: Decision
    reason: Reason
    span: tuple[int, int]
    """Its start and end, in bytes of the command's UTF-8."""
    argv: tuple[str, ...]
    site: tuple[str, ...]
    """Where it runs if not on this machine, such as `host web1:22` and then `container db`."""
    destinations: tuple[str, ...]
    rule: str | None
    source: str | None
    findings: tuple[Finding, ...]

    def __bool__(self) -> NoReturn:
        raise TypeError("a segment is neither true nor false; test the verdict's `allowed`")


def _finding(it: dict[str, Any]) -> Finding:
    return Finding(
        decision=Decision(it["decision"]),
        reason=it["reason"],
        span=tuple(it["span"]),
        argument=it["argument"],
        contained=it.get("contained", False),
        message=it["message"],
    )


def _segment(it: dict[str, Any]) -> Segment:
    return Segment(
        decision=Decision(it["decision"]),
        reason=it["reason"],
        span=tuple(it["span"]),
        argv=tuple(it["argv"]),
        site=tuple(it.get("site", ())),
        destinations=tuple(it.get("destinations", ())),
        rule=it["rule"],
        source=it["source"],
        findings=tuple(map(_finding, it["findings"])),
    )


@final
class Verdict:
    """The judgement of a whole command. `if verdict:` raises `TypeError`, since it would let a denial through."""

    __slots__ = ("_command", "_decision", "_json", "_parsed")

    def __init__(self, command: str, decision: Decision, text: str, /) -> None:
        self._command = command
        self._decision = decision
        self._json = text
        # Most callers need only the decision.
        self._parsed: dict[str, Any] | None = None

    def _fields(self) -> dict[str, Any]:
        if self._parsed is None:
            self._parsed = json.loads(self._json)
        return self._parsed

    @property
    def command(self) -> str:
        """The text that was judged, and the only text that the verdict is good for."""
        return self._command

    @property
    def decision(self) -> Decision:
        """The strictest of the segments' decisions."""
        return self._decision

    @property
    def allowed(self) -> bool:
        """Whether it may run without a person's approval."""
        return self._decision is Decision.ALLOW

    @property
    def contained(self) -> bool:
        """Whether it is an `ask` that `vetsh -c` would run unasked, in the sandbox. Any other caller must ask."""
        return "contained" in self._fields()

    @property
    def reason(self) -> Reason:
        """Why. Later versions may add reasons."""
        reason: Reason = self._fields()["reason"]
        return reason

    @property
    def message(self) -> str:
        """The reason in words, with advice that a model can act on."""
        return str(self._fields()["message"])

    @property
    def segments(self) -> tuple[Segment, ...]:
        """Each simple command in the order that it would run, with loops unrolled and launchers seen through."""
        return tuple(map(_segment, self._fields()["segments"]))

    @property
    def suggested_prefixes(self) -> tuple[str, ...]:
        """The narrowest rules that would turn an `ask` into `allow`."""
        return tuple(self._fields()["suggested_prefixes"])

    def to_json(self) -> str:
        """The line that `vetsh check --json` prints."""
        return self._json

    def __bool__(self) -> NoReturn:
        raise TypeError("a verdict is neither true nor false; test `verdict.allowed`")

    def __repr__(self) -> str:
        return f"<Verdict {self.decision}[{self.reason}]: {self.message}>"
