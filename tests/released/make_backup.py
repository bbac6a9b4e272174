"""Made `0.1.0.db.gz`. Run it in a checkout of commit 8f916bd: `python PATH/make_backup.py FILE`.

The backup has two studies. In each, one simulated person has finished and one has stopped half-way.
A third study has an uploaded picture of 300 kB.
"""

import gzip
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from PIL import Image

STRIPES = bytes(n % 251 for n in range(550**2))
PICTURED = """\
extends: watchtower-2
name: pictured
lab: {name: A test, contact: lab@example.org, ethics: Simulated people only.}
consent: "![Stripes](stripes.png)"
"""

if __name__ == "__main__":
    sys.path.insert(0, "")
    people, studies = (import_module(f"tests.support.{name}") for name in ("people", "studies"))
    with tempfile.TemporaryDirectory() as home:
        lab = import_module("app.lab").Lab({"CAUSELAB_HOME": home})
        for name in ("watchtower-2", "mouse-gene-1a"):
            study = studies.opened(lab, name, title="Simulated people, for a test")
            people.complete(lab, study)
            ids = {"PROLIFIC_PID": "halfway", "STUDY_ID": name, "SESSION_ID": "session"}
            token = people.consent(lab, study, ids).token
            events = people.script(lab, token)
            people.send(lab, token, events[: len(events) // 2])
        Image.frombytes("L", (550, 550), STRIPES).save(f"{home}/stripes.png", compress_level=0)
        Path(home, "pictured.yaml").write_text(PICTURED)
        causelab = [sys.executable, "-c", "from app.cli import main; main()"]
        for command in (["open", f"{home}/pictured.yaml"], ["backup", f"{home}/backup.db"]):
            subprocess.run([*causelab, *command], env=os.environ | {"CAUSELAB_HOME": home}, check=True)
        Path(sys.argv[1]).write_bytes(gzip.compress(Path(home, "backup.db").read_bytes(), mtime=0))
