"""Builds the wheel with maturin, and puts the native `bl` command in it.

A launcher written in Python would cost more than the search that it starts.
"""

import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin

SCRIPTS = Path("target/wheel-data/scripts")


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    """`pip wheel . -C profile=dev` makes a quick, unoptimised build."""
    profile = (config_settings or {}).get("profile", "release")
    build = ["cargo", "build", "--locked", "--package=bl-cli", f"--profile={profile}"]
    built = subprocess.run([*build, "--message-format=json-render-diagnostics"], check=True, stdout=subprocess.PIPE)
    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)
    for message in map(json.loads, built.stdout.splitlines()):
        if message.get("executable"):
            shutil.copy(message["executable"], SCRIPTS)
    settings = {"maturin.build-args": f"--profile={profile}"}
    return str(maturin.build_wheel(wheel_directory, settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Mapping[str, Any] | None = None) -> str:
    raise NotImplementedError("bl-search has no source distribution: install it from git, or run `pip wheel .`")
