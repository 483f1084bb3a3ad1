import csv
import json
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def command(line):
    """What the `sim` command prints."""
    ran = subprocess.run([sys.executable, "-m", "sim", *shlex.split(line)], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def command_json(line):
    return {key: value for key, value in json.loads(command(f"{line} --json")).items() if key != "output"}


def python(code):
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False, timeout=120)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def typed(cell):
    for kind in (int, float):
        try:
            return kind(cell)
        except ValueError:
            pass
    return {"": None, "true": True, "false": False}.get(cell, cell)


def read_csv(path):
    with open(path, newline="") as file:
        return [{name: typed(cell) for name, cell in row.items()} for row in csv.DictReader(file)]
