"""Exact models of causal judgment. Import the module that you need; each loads only NumPy and scipy.special.

A module that defines `FAMILY` is a family of models, and `family.Family` says what that declares. Each also
has `predict`, which returns one array per model, and `MODELS`, which describes those arrays. Arguments
broadcast, except in `omission`. NaN means missing, going in and coming out, and an impossible argument
raises `checks.InputError`.
"""
