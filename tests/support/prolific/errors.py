"""The two shapes of Prolific's errors."""

from flask import abort, make_response


def nested_error(status, detail):
    return {"error": {"status": status, "error_code": 140000, "title": "Refused.", "detail": detail}}, status


def flat_error(status, detail):
    return {"message": "Refused.", "detail": detail}, status


def find(among, key):
    return among.get(key) or abort(make_response(nested_error(404, "Not found.")))
