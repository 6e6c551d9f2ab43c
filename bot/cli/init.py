"""init: writes a workspace, and says what to do with it."""

import re
import shlex
from pathlib import Path

from sayso.agents.agent import BUNDLED
from sayso.bot.cli.launch import fail
from sayso.bot.schemas import editors
from sayso.bot.workspace.demo import copy_demo
from sayso.bot.workspace.loading import SETTINGS
from sayso.bot.workspace.starter import write_blank, write_starter
from sayso.bot.workspace.workspace import Workspace
from sayso.tools.files.problems import choose


def init(folder: Path, agent: str | None, new: str | None) -> None:
    if new is not None and agent is not None:
        fail("Give --agent or --new, not both.")
    if new is not None and (new in (*BUNDLED, "chat", "admin") or not re.fullmatch("[a-z][a-z0-9_]*", new)):
        fail(f"`{new}` cannot name your agent. Use small letters, digits and _, and no name that sayso has.")
    agent = agent and agent.casefold()
    if agent is not None and not (agent in BUNDLED and (BUNDLED[agent] / "starter").is_dir()):
        fail(f"There is no bundled agent `{agent}`. {choose(agent, BUNDLED)} For one of your own, use --new.")
    try:
        if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
            fail(f"{folder} is not empty, so nothing was written. Name a new or empty folder.")
        if agent:
            steps = _steps(write_starter(folder, agent), agent)
        elif new:
            write_blank(folder, new)
            steps = ["sayso chat", "sayso test", f"then rewrite agents/{new}/agent.yaml and tools/{new}.yaml"]
        else:
            copy_demo(folder)
            steps = ["sayso chat", "sayso check", "sayso test"]
        editors.write_schemas(folder)
        editors.name_schemas(folder)
        (folder / ".gitignore").write_text(".sayso/\n__pycache__/\n")
    except OSError as error:
        fail(str(error))
    print("\n  ".join([f"Wrote a workspace to {folder}. Next:", f"cd {shlex.quote(str(folder))}", *steps]))


def _steps(workspace: Workspace, agent: str) -> list[str]:
    roles = sorted({*workspace.agents[agent].spec.roles, *(team.role for team in workspace.teams.values())})
    mapping = workspace.folder / "tools" / f"{agent}.yaml"
    example = ";".join([*roles, "admin"])
    settings = f"check the time zone ({workspace.zone}){', and name your database' * mapping.exists()}"
    settings += "; fill in `settings`" * ("# settings:" in (workspace.folder / SETTINGS).read_text(encoding="utf-8"))
    steps = {
        "sayso.yaml": settings,
        "people.csv": f"add yourself, as in: me,My Name,{example}",
        f"tools/{agent}.yaml": "fill in the tools that you have data for" * mapping.exists(),
        **{
            f"knowledge/{each.name}/": "put documents here, to be quoted"
            for each in workspace.folder.glob("knowledge/*")
        },
        "sayso doctor": "tries each read, and each platform whose variables are set",
        "sayso chat": "talk to it in this terminal",
        "sayso serve": "run it on Slack, Telegram or WeCom",
    }
    return [f"{what:24}{how}" for what, how in steps.items() if how]
