import asyncio
import json
import socket

from tests.harness import edit, sayso
from tests.standins.slack import Slack


def findings(done):
    return {each["subject"]: each for each in json.loads(done.stdout)}


async def test_a_sound_set_up_passes_and_a_wrong_token_is_named_without_being_shown(demo):
    async with Slack() as slack:
        good = await asyncio.to_thread(sayso, "doctor", "--workspace", demo, "--json", **slack.environment)
        wrong = slack.environment | {"SLACK_BOT_TOKEN": "xoxb-not-the-one"}
        bad = await asyncio.to_thread(sayso, "doctor", "--workspace", demo, **wrong)

    assert good.returncode == 0, good.stdout
    assert findings(good)["connector plant"]["verdict"] == findings(good)["team maintenance"]["verdict"] == "good"
    assert bad.returncode == 1
    assert "SLACK_BOT_TOKEN" in bad.stdout
    assert "xoxb-not-the-one" not in bad.stdout + bad.stderr


async def test_it_says_so_if_incidents_would_reach_nobody(shop):
    async with Slack() as slack:
        before = await asyncio.to_thread(sayso, "doctor", "--workspace", shop.folder, "--json", **slack.environment)
        edit(shop.folder / "sayso.yaml", "{local: finance}", "{slack: C1}")
        after = await asyncio.to_thread(sayso, "doctor", "--workspace", shop.folder, "--json", **slack.environment)
    assert findings(before)["incidents"]["verdict"] == "doubtful" and "incidents" not in findings(after)


def test_every_system_that_is_down_is_named_in_one_run(demo):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        edit(demo / "sayso.yaml", "connectors:\n", f"connectors:\n  erp: {{type: http, url: 'http://{address}'}}\n")
        edit(demo / "sayso.yaml", "teams:\n", "model: {name: any}\ndirectory: {platform: wecom}\nteams:\n")
        variables = {"SAYSO_STORE": f"redis://:hunter22@{address}/0", "OPENAI_BASE_URL": f"http://{address}/v1"}
        done = sayso("doctor", "--workspace", demo, "--json", SLACK_SIGNING_SECRET="half a set-up", **variables)

    bad = {subject for subject, each in findings(done).items() if each["verdict"] == "bad"}
    assert bad == {"connector erp", "store", "model", "slack", "directory"}
    assert done.returncode == 1
    assert "hunter22" not in done.stdout + done.stderr
