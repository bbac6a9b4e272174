"""The stand-in's workspaces, projects and studies."""

from flask import abort, make_response, request

from tests.support.prolific.errors import find, flat_error, nested_error

REQUIRED = (
    *("name", "description", "external_study_url", "prolific_id_option", "completion_codes"),
    *("total_available_places", "estimated_completion_time", "reward", "filters"),
)
FULL = "AWAITING REVIEW"
TRANSITIONS = {
    "PUBLISH": (["UNPUBLISHED"], "ACTIVE"),
    "PAUSE": (["ACTIVE"], "PAUSED"),
    "START": (["PAUSED", FULL], "ACTIVE"),
    "STOP": (["ACTIVE", "PAUSED"], "COMPLETED"),
}
CHOICES = {
    "fluent-languages": {"19": "English", "24": "German"},
    "first-language": {"18": "English", "23": "German"},
    "current-country-of-residence": {"0": "United Kingdom", "1": "United States", "3": "Germany"},
    "handedness": {"0": "Right-handed", "1": "Left-handed"},
}
OTHER_FILTERS = ("age", "approval_rate", "previous_studies_blocklist")


def with_fees(pence):
    """A third in fees, and a fifth of that in VAT."""
    return round(pence * 1.4)


def page_of(rows):
    offset, limit = request.args.get("offset", 0, int), min(request.args.get("limit", 20, int), 20)
    more = f"{request.base_url}?offset={offset + limit}" if len(rows) > offset + limit else None
    return {"results": rows[offset : offset + limit], "_links": {"next": {"href": more}}}


class Studies:
    ROUTES = (
        ("GET", "workspaces", "all_workspaces"),
        ("GET", "workspaces/<key>/projects", "projects_of"),
        ("GET", "workspaces/<key>/balance", "balance"),
        ("GET", "projects/<key>", "project"),
        ("GET", "projects/<key>/studies", "studies_of"),
        ("GET", "filters", "filters"),
        ("POST", "study-cost-calculator", "cost"),
        ("POST", "studies", "create"),
        ("GET", "studies/<key>", "study"),
        ("PATCH", "studies/<key>", "change"),
        ("POST", "studies/<key>/transition", "transition"),
    )

    def reset_studies(self):
        self.studies, self.workspaces, self.projects = {}, {}, {}
        self.add_workspace("Thesis", "GBP")

    def add_workspace(self, title, currency, funds=100_000):
        """The first is `ws1`, with the project `p1`."""
        space, project = f"ws{len(self.workspaces) + 1}", f"p{len(self.projects) + 1}"
        self.workspaces[space] = {"id": space, "title": title, "currency": currency, "funds": funds}
        self.projects[project] = {"id": project, "title": f"{title} studies", "workspace": space}

    def wallet(self, study):
        return self.workspaces[self.projects[study["project"]]["workspace"]]

    def spend(self, study, pence):
        if self.wallet(study)["funds"] < with_fees(pence):
            abort(make_response(nested_error(400, "Insufficient funds.")))
        self.wallet(study)["funds"] -= with_fees(pence)

    def all_workspaces(self):
        return page_of([{"id": key, "title": each["title"]} for key, each in self.workspaces.items()])

    def projects_of(self, key):
        own = [each for each in self.projects.values() if each["workspace"] == key]
        return page_of([{"id": each["id"], "title": each["title"]} for each in own])

    def balance(self, key):
        space = find(self.workspaces, key)
        return {"currency_code": space["currency"], "available_balance": space["funds"]}

    def project(self, key):
        return find(self.projects, key)

    def studies_of(self, key):
        own = [each for each in self.studies.values() if each.get("project") == key]
        return page_of([{name: each.get(name) for name in ("id", "internal_name", "status")} for each in own])

    def filters(self):
        rows = [{"filter_id": name, "choices": choices} for name, choices in CHOICES.items()]
        return {"results": rows + [{"filter_id": name} for name in OTHER_FILTERS]}

    def cost(self):
        return {"total_cost": with_fees(request.json["reward"] * request.json["total_available_places"])}

    def _faults(self, fields):
        faults = {name: ["This field is required."] for name in REQUIRED if name not in fields}
        if type(fields.get("reward")) is not int:
            faults["reward"] = ["A valid integer is required."]
        for each in fields.get("filters", ()):
            known = CHOICES.get(each["filter_id"], self.studies)
            if each["filter_id"] not in (*CHOICES, *OTHER_FILTERS) or set(
                each.get("selected_values", ())
            ) - set(known):
                faults["filters"] = ["Unknown filter or choice."]
        return faults

    def create(self):
        fields = {"project": "p1"} | request.json
        if faults := self._faults(fields):
            return nested_error(400, faults)
        key = self.new_id()
        self.studies[key] = fields | {"id": key, "status": "UNPUBLISHED"}
        self.effects["draft"] += 1
        return self.study(key), 201

    def study(self, key):
        study = find(self.studies, key)
        return {"currency_code": self.wallet(study)["currency"] if "project" in study else None} | study

    def change(self, key):
        study, fields = find(self.studies, key), request.json
        if study["status"] == "UNPUBLISHED":
            if faults := self._faults(study | fields):
                return nested_error(400, faults)
            self.effects["draft"] += 1
        else:
            more = fields.get("total_available_places", 0) - study["total_available_places"]
            if fields.keys() != {"total_available_places"} or more < 0:
                return flat_error(400, "Only the places of a published study can change, and only upward.")
            self.spend(study, more * study["reward"])
            self.effects["places"] += more
            if more and study["status"] in ("COMPLETED", FULL):
                study["status"] = "ACTIVE"
        study.update(fields)
        return self.study(key)

    def transition(self, key):
        study, action = find(self.studies, key), request.json["action"]
        allowed, status = TRANSITIONS[action]
        if study["status"] not in allowed or (study["status"] == FULL and not self.free(key)):
            return nested_error(400, ["This transition is not allowed."])
        if action == "PUBLISH":
            self.spend(study, study["reward"] * study["total_available_places"])
        study["status"] = status
        self.effects[action] += 1
        return self.study(key)
