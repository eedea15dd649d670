"""examples/guarded_shell.py"""

import os
import runpy
import subprocess
import sys
from typing import Any

import vetsh
from scratch import ROOT, Scratch

EXAMPLE = ROOT / "examples/guarded_shell.py"


class GuardedShell(Scratch):
    def tool(self, **more: Any) -> Any:
        return runpy.run_path(str(EXAMPLE))["ShellTool"](vetsh.Policy.load(), self.work, **more)

    def test_as_a_program_it_runs_a_read_and_refuses_the_rest(self) -> None:
        notes = self.write("notes.txt", "")
        commands = ["ls | grep notes", "rm notes.txt", "ls; sudo id", "false"]
        printed = subprocess.check_output([sys.executable, EXAMPLE, *commands], stdin=subprocess.DEVNULL, text=True)
        starts = [line.partition(":")[0] for line in printed.splitlines()]
        self.assertEqual(starts, ["notes.txt", "refused (unlisted)", "refused (privilege)", "exit code 1"])
        self.assertTrue(notes.exists())

    def test_a_person_can_approve_an_ask_but_not_a_denial(self) -> None:
        tool = self.tool(approve=lambda verdict: True)
        self.assertEqual(tool.run("touch approved"), "")
        self.assertIn("refused (subshell)", tool.run("touch $(echo denied)"))
        self.assertEqual(os.listdir(), ["approved"])

    def test_it_runs_in_the_directory_that_was_judged(self) -> None:
        self.write(".env", "TOKEN=made-up")
        os.chdir("/")
        self.assertEqual(self.tool().run("ls -A"), ".env\n")
        self.assertIn("refused (credentials)", self.tool().run("grep -r TOKEN ."))

    def test_the_environment_cannot_change_what_runs(self) -> None:
        self.write("ls", "#!/bin/sh\necho planted").chmod(0o755)
        os.environ["PATH"] = ".:" + os.environ["PATH"]
        os.environ["BASH_FUNC_ls%%"] = "() { echo function; }"
        os.environ["BASH_ENV"] = str(self.write("../start", "echo start-up"))
        self.assertEqual(self.tool().run("ls"), "ls\n")

    def test_a_command_that_does_not_end_is_stopped(self) -> None:
        self.assertEqual(self.tool(seconds=0.1).run("tail -f /dev/null | cat"), "stopped after 0.1 seconds")
