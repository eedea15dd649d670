"""The module beside `vetsh check`, on the repository's cases and on all of `VETSH_CORPUS`. Nothing here runs one."""

import json
import os
import typing
from collections import Counter, defaultdict
from pathlib import Path

import vetsh
from scratch import ROOT, Scratch

DIRECTORIES = [ROOT / "tests/cli", *(Path(it).resolve() for it in [os.environ.get("VETSH_CORPUS")] if it)]
WIDE = {
    "subshells": "ask",
    "reach": {"hosts": ["localhost", "*.example.com"], "pods": ["*"], "containers": ["*"]},
    "workspace": {"write": ["."]},
}


def commands_by_policy() -> dict[str, list[str]]:
    """A case is judged under its own policy. Any other command is judged under the default and under a wide one."""
    found: dict[str, list[str]] = defaultdict(list)
    for directory in DIRECTORIES:
        rows = [json.loads(line) for file in directory.glob("*.jsonl") for line in file.read_bytes().splitlines()]
        rows += [
            {"command": line.decode()} for file in directory.glob("*.txt") for line in file.read_bytes().splitlines()
        ]
        assert rows, f"{directory} has no commands"
        for row in rows:
            for policy in [row["policy"]] if "policy" in row else [{}, WIDE]:
                found[json.dumps(policy, ensure_ascii=False)].append(row["command"])
    return found


class SameVerdicts(Scratch):
    def test_every_command_gets_the_json_that_the_cli_prints(self) -> None:
        self.write("app/.env", "TOKEN=made-up")
        self.write("app.log", "started")
        seen: Counter[str] = Counter()
        for text, commands in commands_by_policy().items():
            file = str(self.write("../policy.yaml", text).resolve())
            policy = vetsh.Policy.load(file)
            theirs = self.from_cli(commands, "--policy", file)
            for verdict, line in zip(policy.check_many(commands), theirs, strict=True):
                seen["contained" if verdict.contained else verdict.decision.value] += 1
                self.assertEqual(verdict.decision, json.loads(verdict.to_json())["decision"])
                self.assertIn(verdict.reason, typing.get_args(vetsh.Reason))
                if verdict.to_json() != line or policy.check(verdict.command).to_json() != line:
                    with self.subTest(verdict.command, policy=text):
                        self.compare_again(policy, file, verdict.command)
        print(f"compared {seen.total()} verdicts: {dict(seen)}")
        self.assertLessEqual({"allow", "ask", "deny"}, set(seen))

    def compare_again(self, policy: vetsh.Policy, file: str, command: str) -> None:
        """Trees such as /tmp and /proc keep changing, and with them the file that a message names."""
        for _ in range(5):
            ours = {policy.check(command).to_json(), policy.check_many([command])[0].to_json()}
            theirs = set(self.from_cli([command], "--policy", file))
            if ours == theirs:
                return
        self.assertEqual(ours, theirs)
