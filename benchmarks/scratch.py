"""An open study for a benchmark to fill."""

from causelab.lab import Lab, Version, lifecycle

DETAILS = {"name": "A benchmark", "contact": "lab@example.org", "ethics": "Simulated people only."}


def open_study(lab: Lab, name: str, target: int) -> Version:
    study = lifecycle.get_or_adopt(lab, name, "benchmark")
    source = lifecycle.revised(lab, study, lab=DETAILS, target=target)
    with lab.db.write() as conn:
        study = lifecycle.save_draft(conn, study, source, "benchmark")
    return lifecycle.open_study(lab, study, "benchmark")
