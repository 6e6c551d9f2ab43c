"""WeCom, through a smart robot (a WebSocket), a self-built app (encrypted callbacks), or both."""

import re
from collections.abc import Mapping

from sayso.core.adapter import Adapter, AdapterError
from sayso.core.network import Network

PLATFORM = "wecom"

_ROBOT = {
    "WECOM_BOT_ID": "the Bot ID in the robot's API settings",
    "WECOM_BOT_SECRET": "the Secret in the robot's API settings",
}
_APP = {
    "WECOM_CORP_ID": "the company ID on the admin console's My Company page",
    "WECOM_AGENT_ID": "the AgentId on the app's page",
    "WECOM_SECRET": "the Secret on the app's page",
    "WECOM_TOKEN": "the Token in the app's settings for receiving messages",
    "WECOM_AES_KEY": "the EncodingAESKey in the app's settings for receiving messages",
}
_SHAPES = {
    "WECOM_AGENT_ID": (r"[0-9]{1,18}", "a number"),
    "WECOM_AES_KEY": (r"[A-Za-z0-9+/]{43}", "43 letters and digits"),
    "WECOM_WS_URL": (r"wss?://\S+", "a wss:// address"),
    "WECOM_API_URL": (r"https?://\S+", "an https:// address"),
}


def connect(environment: Mapping[str, str]) -> Adapter | None:
    given = {name: value.strip() for name, value in environment.items() if value.strip()}
    wanted = [transport for transport in (_ROBOT, _APP) if given.keys() & transport.keys()]
    if not wanted:
        return None
    mistakes = [
        f"{name} is not set: copy {place}." for each in wanted for name, place in each.items() if name not in given
    ]
    mistakes += [
        f"{name} must be {words}."
        for name, (shape, words) in _SHAPES.items()
        if name in given and not re.fullmatch(shape, given[name])
    ]
    if mistakes:
        raise AdapterError(" ".join(mistakes))

    from sayso.adapters.wecom.adapter import WeComAdapter
    from sayso.adapters.wecom.settings import AppSettings, RobotSettings

    robot = app = None
    if _ROBOT in wanted:
        url = given.get("WECOM_WS_URL", "wss://openws.work.weixin.qq.com")
        name = given.get("WECOM_BOT_NAME", "").removeprefix("@")
        robot = RobotSettings(given["WECOM_BOT_ID"], given["WECOM_BOT_SECRET"], name, url)
    if _APP in wanted:
        url = given.get("WECOM_API_URL", "https://qyapi.weixin.qq.com").rstrip("/").removesuffix("/cgi-bin")
        app = AppSettings(
            corp=given["WECOM_CORP_ID"],
            agent=int(given["WECOM_AGENT_ID"]),
            secret=given["WECOM_SECRET"],
            token=given["WECOM_TOKEN"],
            aes_key=given["WECOM_AES_KEY"],
            url=f"{url}/cgi-bin/",
        )
    return WeComAdapter(robot, app, Network.of(environment))
