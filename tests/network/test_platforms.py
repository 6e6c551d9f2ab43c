"""Each transport with its real SDK, behind a proxy that inspects TLS."""

import hashlib

import pytest

from benchmarks.platforms.site import Site
from benchmarks.platforms.workspace.tools.papers import picture
from sayso.adapters import configured
from sayso.core.adapter import Verdict
from tests.platforms.stage import ROLES, Person, Stage, stand_in
from tests.standins.transports import TRANSPORTS


@pytest.fixture(params=TRANSPORTS)
async def platform(request):
    async with stand_in(request.param) as platform:
        # Also the addresses that it hands out: a socket's, a file's and an upload's.
        server = getattr(platform, "slack", platform)
        for owner, name in [(server, "api_url"), (server, "origin"), (getattr(server, "_files", None), "_origin")]:
            if hasattr(owner, name):
                setattr(owner, name, getattr(owner, name).replace("http:", "https:"))
        yield platform


class Behind:
    def __init__(self, platform, proxy):
        self._platform, self.environment = platform, platform.environment | proxy.environment

    def __getattr__(self, name):
        return getattr(self._platform, name)


async def faults(environment):
    (adapter,) = configured(environment)
    found = await adapter.examine()
    await adapter.close()
    return " ".join(f"{each.detail} {each.mend}" for each in found if each.verdict is Verdict.BAD)


@pytest.mark.slow
async def test_words_and_files_go_both_ways(proxy, platform, tmp_path):
    site, content = Site(tmp_path / "site", [platform], ROLES, {"desk": {"role": "lead"}}), picture("grey")
    async with Stage(site.folder, [Behind(platform, proxy)]) as stage:
        ana = Person(platform, "ana")
        await ana.say("read N1", {"dent.png": content})
        await ana.sees(f"The file for N1 is {hashlib.sha256(content).hexdigest()}.")
        await ana.say("report N1")
        await ana.sees(lambda seen: picture("teal") in seen.images)
        await stage.rest()
    assert {line.split()[0] for line in proxy.asked} == {"CONNECT"}


async def test_the_check_up_names_the_cause_and_the_setting(proxy, platform):
    environment = platform.environment | proxy.environment
    distrusted = await faults(environment | {"SAYSO_CA_FILE": ""})
    refused = await faults(environment | {"HTTPS_PROXY": proxy.url("not-the-one")})
    assert "not trusted: unable to get local issuer certificate" in distrusted and "SAYSO_CA_FILE" in distrusted
    assert f"{proxy.address} in HTTPS_PROXY turns the login down" in refused and "not-the-one" not in refused
    assert "reached" not in await faults(environment)
