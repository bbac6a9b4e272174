"""`causelab serve` with a short patience, and a few addresses that misbehave or tell what they saw."""

import os
import sys
import time
from pathlib import Path

from flask import Response, request

from causelab.cli import main
from causelab.web import create_app, server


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

    return app


if __name__ == "__main__":
    server.create_app = sample_app
    server.worker.IDLE_SECONDS = int(os.environ["IDLE_SECONDS"])
    main()
