"""`causelab serve` with a short patience, and a few addresses that misbehave or tell what they saw."""

import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from flask import Response, g, request

from causelab import jobs
from causelab.cli import main
from causelab.web import create_app, server


def sample(environment, idle_seconds=600, workers=1):
    from tests.support.server import Server

    running = Server(environment | {"IDLE_SECONDS": str(idle_seconds)}, workers)
    running.command[:1] = [sys.executable, __file__]
    return running


def work(seconds, mark, megabytes):
    """Adds its process's id to the file `mark`."""
    import numpy

    with mark.open("a") as file:
        print(os.getpid(), file=file)
    held = numpy.ones((megabytes, 125_000))
    jobs.progress(0.5, "half-way")
    time.sleep(seconds)
    return {
        "pid": os.getpid(),
        "office": os.getppid(),
        "held": len(held),
        "blas": os.environ["OPENBLAS_NUM_THREADS"],
    }


def sample_app(lab):
    app = create_app(lab)

    @app.get("/who")
    @app.get("/api/who")
    def who():
        heavy = sorted({"pandas", "statsmodels", "matplotlib"} & sys.modules.keys())
        return {"pid": os.getpid(), "address": request.remote_addr, "url": request.url, "heavy": heavy}

    @app.get("/r/<token>/fails")
    def fails(token):
        raise ValueError(f"{request.args['id']} at {request.remote_addr}")

    @app.get("/api/stream/<ending>")
    def stream(ending):
        def pieces():
            try:
                for _ in range(4000 if ending == "never" else 3):
                    yield b"x" * 100_000
                if ending == "badly":
                    raise ValueError(ending.upper())
            finally:
                Path(lab.home, f"closed-{ending}").touch()

        return Response(pieces())

    @app.get("/api/slow")
    def slow():
        Path(lab.home, "begun").touch()
        time.sleep(1.5)
        return "done"

    @app.get("/api/job/<int:seconds>")
    def job(seconds):
        query = request.args
        g.user = SimpleNamespace(id=query.get("user", "ada"))
        asked = seconds, lab.home / query.get("mark", "mark"), query.get("megabytes", 0, type=int)
        return jobs.run(jobs.Job("Working", work, asked, quick="quick" in query))

    @app.get("/api/jobs")
    def statuses():
        g.user = SimpleNamespace(id=request.args.get("user", "ada"))
        return jobs.statuses()

    return app


if __name__ == "__main__":
    server.create_app = sample_app
    server.connection.IDLE_SECONDS = int(os.environ["IDLE_SECONDS"])
    main()
