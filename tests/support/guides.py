"""Running the examples of a guide."""

import os
import re
import subprocess
import sys
from pathlib import Path

from wsdbench import load_system

NAMES = ("text", "data", "system", "sweeps")


def run(page):
    load_system("fusion_open"), load_system("cla"), load_system("mfs")  # skip if data is missing
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    }
    blocks = re.findall(r"```(sh|python)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    for language, code in blocks:
        command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        assert done.returncode == 0, done.stderr
        assert done.stdout or "def " in code
