"""A shell tool for a Python agent, guarded by vetsh. Give `ShellTool.run` to the model as its tool.

To try it: python3 examples/guarded_shell.py 'ls | wc -l' 'rm notes.txt' 'sudo id'
"""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import vetsh

# With -p, bash takes no functions, options or start-up file from the environment, so the text means what was judged.
BASH = ["/bin/bash", "--noprofile", "--norc", "-p", "-c", "--"]


@dataclass(frozen=True)
class ShellTool:
    policy: vetsh.Policy
    directory: Path
    approve: Callable[[vetsh.Verdict], bool] = lambda verdict: False
    """Asks a person. By default nobody can be asked."""
    seconds: float = 60

    def run(self, command: str) -> str:
        """Runs a bash command, and returns what it printed or why it was refused."""
        directory = self.directory.resolve()
        verdict = self.policy.check(command, cwd=directory)
        if verdict.allowed or (verdict.decision is vetsh.Decision.ASK and self.approve(verdict)):
            return self._start(verdict, directory)
        return f"refused ({verdict.reason}): {verdict.message}"

    def _start(self, verdict: vetsh.Verdict, directory: Path) -> str:
        # The verdict went by this process's variables, such as KUBECONFIG, so the command keeps them. It did not count
        # on a relative entry of PATH, or on POSIXLY_CORRECT, which changes how programs read their flags.
        environment = {name: value for name, value in os.environ.items() if name != "POSIXLY_CORRECT"}
        environment["PATH"] = os.pathsep.join(filter(os.path.isabs, os.get_exec_path())) or os.defpath
        environment["PWD"] = str(directory)
        with subprocess.Popen(
            [*BASH, verdict.command.encode()],
            cwd=directory,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as bash:
            try:
                printed, _ = bash.communicate(timeout=self.seconds)
            except subprocess.TimeoutExpired:
                return f"stopped after {self.seconds} seconds"
            finally:
                if bash.returncode is None:
                    with contextlib.suppress(ProcessLookupError):
                        os.killpg(bash.pid, signal.SIGKILL)
        return printed.decode(errors="replace") + (f"exit code {bash.returncode}" if bash.returncode else "")


def ask_on_terminal(verdict: vetsh.Verdict) -> bool:
    # `!a` shows the characters that a terminal would hide or act on.
    return sys.stdin.isatty() and input(f"{verdict.message!a}\nRun {verdict.command!a}? [y/N] ") == "y"


if __name__ == "__main__":
    tool = ShellTool(vetsh.Policy.load(), Path.cwd(), ask_on_terminal)
    for argument in sys.argv[1:]:
        print(tool.run(argument).rstrip("\n"))
