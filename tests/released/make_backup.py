"""Made `0.1.0.db.gz`. Run it in a checkout of commit 8f916bd: `python PATH/make_backup.py FILE`.

The backup has two studies. In each, one simulated person has finished and one has stopped half-way.
"""

import gzip
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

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
        command = [sys.executable, "-c", "from app.cli import main; main()", "backup", f"{home}/backup.db"]
        subprocess.run(command, env=os.environ | {"CAUSELAB_HOME": home}, check=True)
        Path(sys.argv[1]).write_bytes(gzip.compress(Path(home, "backup.db").read_bytes(), mtime=0))
