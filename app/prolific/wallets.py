"""Who pays. A study is in a project, a project is in a workspace, and each workspace has its own funds."""

import re
from typing import NamedTuple

from causelab.errors import UserError
from causelab.prolific import answers, api, money
from causelab.prolific.answers import Balance, Named, RemoteStudy
from causelab.prolific.api import Api
from causelab.prolific.client import RefusedError
from causelab.spec import Json
from causelab.store.prolific.listings import Listing

MOST_NAMED = 8


class Wallet(NamedTuple):
    project: Named
    workspace: Named
    funds: Balance

    @property
    def title(self) -> str:
        return " / ".join(each.title[:100] or each.id for each in (self.workspace, self.project))

    @property
    def currency(self) -> str:
        return self.funds.currency_code

    def __str__(self) -> str:
        return f"{self.title}{f', with {funds}' if (funds := available(self.funds)) else ''}"

    def facts(self) -> Json:
        """What a `Listing` keeps of it."""
        known = {"project": self.project.id, "workspace": self.workspace.id, "wallet": self.title}
        return known | ({"currency": self.currency} if self.currency else {})


def available(funds: Balance) -> str:
    """Empty if Prolific does not say."""
    amount = funds.available_balance
    return "" if amount is None else money.show(round(amount), funds.currency_code)


def lacking(funds: Balance, cost: int) -> str | None:
    """A warning if the workspace cannot pay this."""
    if funds.available_balance is None or funds.available_balance >= cost:
        return None
    return f"The workspace has only {available(funds)}. Add funds on Prolific's site."


def every(prolific: Api) -> list[Wallet]:
    """One for each project that the token reaches."""
    spaces = {each.id: each for each in prolific.workspaces()}
    found = api.each_of(spaces, lambda one: (prolific.projects(one), prolific.balance(one)))
    return [Wallet(each, spaces[one], funds) for one, (projects, funds) in found.items() for each in projects]


def of_project(prolific: Api, project_id: str) -> Wallet | None:
    """None if the token reaches no such project."""
    try:
        project = prolific.project(project_id)
    except RefusedError as refusal:
        if refusal.code not in (403, 404):
            raise
        return None
    space = next((each for each in prolific.workspaces() if each.id == project.workspace), None)
    return Wallet(project, space, prolific.balance(space.id)) if space else None


def choose(prolific: Api, project: str, workspace: str, before: Listing | None) -> Wallet:
    """The project named, or that of the listing before, or the only one. It is never guessed."""
    if not project and before and workspace in ("", before.workspace):
        project = before.project
    if project:
        wallet = of_project(prolific, api.checked_id(project, "The project's id"))
        if not wallet:
            raise UserError("The token reaches no such project. `causelab prolific projects` lists them.")
        if workspace not in ("", wallet.workspace.id):
            raise UserError(f"That project is in another workspace: {wallet}.")
        return wallet
    wallets = [each for each in every(prolific) if workspace in ("", each.workspace.id)]
    if len(wallets) == 1:
        return wallets[0]
    if not wallets:
        raise UserError("The token reaches no project there. Make one on Prolific's site.")
    options = "; ".join(f"`{each.project.id}` ({each})" for each in wallets[:MOST_NAMED])
    raise UserError(f"Choose who pays, with --project: {options}. `causelab prolific projects` lists all.")


def facts(prolific: Api, remote: RemoteStudy, known: Listing | None) -> Json:
    """What a listing keeps of a study. Its wallet is looked up once, and again if it moves."""
    moved = re.fullmatch(answers.ID, remote.project) and not (known and known.project == remote.project)
    wallet = of_project(prolific, remote.project) if moved else None
    return (wallet.facts() if wallet else {"wallet": "", "workspace": ""} if moved else {}) | remote.facts()
