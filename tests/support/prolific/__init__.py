"""A stand-in for Prolific's API, on this machine, which follows its published description."""

import logging
import threading
import time
from collections import Counter
from random import Random

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, make_response, request
from werkzeug.serving import make_server

from tests.support.prolific.errors import flat_error, nested_error
from tests.support.prolific.studies import Studies
from tests.support.prolific.submissions import Submissions

__all__ = ["PUBLIC_URL", "TOKEN", "Prolific", "flat_error", "nested_error", "new_key"]

TOKEN = "stand-in-token-0123456789"
PUBLIC_URL = "http://localhost"


def new_key():
    return rsa.generate_private_key(65537, 2048)


class Prolific(Studies, Submissions):
    """`before` and `after` map a view's name to what happens to its next calls: each a response, or a
    function that may return one. Those in `after` come once the call has taken effect. `effects` counts
    what the calls have changed."""

    def __init__(self):
        self.app = Flask(__name__)
        self.app.before_request(self._admit)
        self.app.after_request(self._leave)
        for method, rule, view in (*Studies.ROUTES, *Submissions.ROUTES):
            self.app.add_url_rule(f"/api/v1/{rule}/", view_func=getattr(self, view), methods=[method])
        self.app.add_url_rule("/.well-known/study/jwks.json", view_func=self.jwks)
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self.reset()

    def reset(self):
        self.before, self.after, self.calls, self.keys, self.effects = {}, {}, [], {}, Counter()
        self._ids = Random(0)
        self.reset_studies()
        self.reset_submissions()

    def new_id(self):
        return self._ids.randbytes(12).hex()

    def __enter__(self):
        self._server = make_server("127.0.0.1", 0, self.app, threaded=True)
        self.url = f"http://127.0.0.1:{self._server.port}/api/v1"
        self.environment = {"PROLIFIC_TOKEN": TOKEN, "PROLIFIC_API_URL": self.url}
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _scripted(self, script):
        step = script[request.endpoint].pop(0) if script.get(request.endpoint) else None
        return step() if callable(step) else step

    def _admit(self):
        self.calls.append(request.endpoint)
        wanted = None if request.endpoint == "jwks" else f"Token {TOKEN}"
        if request.headers.get("Authorization") != wanted:
            return nested_error(401, "Invalid token.")
        return self._scripted(self.before)

    def _leave(self, response):
        return make_response(self._scripted(self.after) or response)

    def sign(self, ids, url, key, kid="one", age=0, workspace="ws1", **changed):
        issued = int(time.time()) - age
        claims = {"iss": "https://www.prolific.com", "iat": issued, "exp": issued + 120, "aud": url}
        claims |= {"sub": ids["SESSION_ID"], "prolific": ids | {"workspace_id": workspace}}
        return jwt.encode(claims | changed, key, "RS256", {"kid": kid})

    def jwks(self):
        public = jwt.algorithms.RSAAlgorithm.to_jwk
        return {"keys": [public(key.public_key(), True) | {"kid": kid} for kid, key in self.keys.items()]}
