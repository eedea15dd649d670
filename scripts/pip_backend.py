"""The build backend that pyproject.toml names. maturin's own would leave the programs out of the wheel."""

import os
import shutil
import subprocess
from pathlib import Path

Settings = dict[str, str] | None


def build(directory: str, *arguments: str) -> str:
    # The files of a source distribution have lost their modes.
    for script in ["scripts/licences", "scripts/wheel"]:
        if not os.access(script, os.X_OK):
            os.chmod(script, 0o755)
    built = subprocess.check_output(["scripts/wheel", *arguments], text=True).removesuffix("\n")
    return Path(shutil.copy(built, directory)).name


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    """pip's `--config-settings profile=NAME` chooses the cargo profile."""
    return build(wheel_directory, "--local", (config_settings or {}).get("profile", "release"))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    return build(sdist_directory, "--source")
