"""How large a design may be that is searched for, unless the user says otherwise."""

USUAL_BUDGET = {"conditions": 4, "trials": 60, "minutes": 10}
