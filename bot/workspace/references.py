"""Checks that each team, role, platform and figure that sayso.yaml names is there."""

import difflib
from collections.abc import Mapping

from sayso.adapters import PLATFORMS
from sayso.agents.agent import Agent
from sayso.bot.monitoring.figures import Figure
from sayso.bot.monitoring.spec import SIGNALS, Level
from sayso.bot.workspace.people import People
from sayso.bot.workspace.spec import WorkspaceSpec
from sayso.bot.workspace.triggers import check_platforms
from sayso.tools import approval
from sayso.tools.files.problems import choose
from sayso.tools.files.source import Source


def check(spec: WorkspaceSpec, source: Source) -> None:
    _check_teams(spec, source["teams"])
    if (reviewers := spec.gateway.review) and reviewers not in spec.teams:
        source["gateway"]["review"].report(f"There is no team `{reviewers}`.", choose(reviewers, spec.teams))
    check_platforms(source["rates"])
    _check_monitoring(source["monitoring"])
    if spec.directory and spec.directory.platform not in PLATFORMS:
        source["directory"]["platform"].report("There is no such platform.", choose(spec.directory.platform, PLATFORMS))


def _check_teams(spec: WorkspaceSpec, source: Source) -> None:
    for name, team in spec.teams.items():
        check_platforms(source[name]["chat"])
        chain = [name]
        while chain[-1] in spec.teams and (above := spec.teams[chain[-1]].next) and above not in chain[1:]:
            chain.append(above)
        if team.next and team.next not in spec.teams:
            source[name]["next"].report(f"There is no team `{team.next}`.", choose(team.next, spec.teams))
        elif name in chain[1:]:
            cycle = " → ".join(chain[: chain.index(name, 1) + 1])
            source[name]["next"].report(f"Tickets would climb in a cycle: {cycle}.", "Remove one `next`.")


def _check_monitoring(source: Source) -> None:
    for field, known in (("levels", list(Level)), ("targets", list(Figure)), ("incidents", SIGNALS)):
        for name, at in source[field].entries():
            if name not in known:
                at.report(f"`{field}` has no `{name}`.", choose(name, map(str, known)))
    for _, level in source["levels"].entries():
        check_platforms(level["chat"])


def check_roles(
    people: People, spec: WorkspaceSpec, settings: Source, tools: Mapping[str, Source], agents: Mapping[str, Agent]
) -> None:
    """A role that nobody has is most likely misspelt, and would leave a card or a ticket with nobody to act."""
    held = {role for person in people for role in person.roles}
    if spec.directory:
        synced = (role for roles in (spec.directory.everyone, *spec.directory.groups.values()) for role in roles)
        held |= {role.casefold().partition("@")[0] for role in synced}
    named = [team["role"] for _, team in settings["teams"].entries()]
    named += [level["role"] for _, level in settings["monitoring"]["levels"].entries()]
    needs = (need["by"] for tool in tools.values() for need in (tool["approval"], *tool["approval"]["also"].each()))
    named += [by for by in needs if by.data not in (approval.REQUESTER, approval.MANAGER)]
    for agent in agents.values():
        # A team need not have every role that a bundled agent admits.
        roles = agent.source["roles"].each()
        named += [
            at
            for at in roles
            if held.isdisjoint(agent.spec.roles) or difflib.get_close_matches(at.data, held, cutoff=0.8)
        ]
    for at in named:
        if isinstance(at.data, str) and at.data not in held:
            mend = choose(at.data, held, "")
            at.report(f"Nobody in people.csv has the role `{at.data}`.", f"{mend} Or give it to somebody.".strip())
