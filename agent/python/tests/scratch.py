"""A home and a working directory of its own for each test. The tests use the module and programs that are installed."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[3]
VETSH = Path(sys.prefix, "bin", "vetsh")


class Scratch(unittest.TestCase):
    def setUp(self) -> None:
        # Some policies open /tmp to writes, and the home directory must not be in it.
        directory = tempfile.TemporaryDirectory(dir="/var/tmp")
        self.addCleanup(directory.cleanup)
        self.home = Path(directory.name).resolve()
        self.work = self.home / "work"
        self.work.mkdir()
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(self.work)
        environment = mock.patch.dict(os.environ, {"HOME": str(self.home), "PATH": os.environ["PATH"]}, clear=True)
        environment.start()
        self.addCleanup(environment.stop)

    def write(self, name: str, text: str) -> Path:
        path = self.work / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def from_cli(self, commands: Iterable[str], *arguments: str) -> list[str]:
        """The lines that `vetsh check --batch` prints."""
        lines = "".join(json.dumps({"command": command}) + "\n" for command in commands)
        printed = subprocess.check_output([VETSH, "check", "--batch", *arguments], input=lines.encode())
        return [line.decode() for line in printed.splitlines()]
