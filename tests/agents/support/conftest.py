import shutil

import pytest

from sayso.bot.workspace.demo import DEMO
from tests.harness import Bot
from tests.kept import Kept

SETTINGS = """
timezone: Asia/Shanghai
agents: [support]
connectors: {shop: {type: sql, url: "sqlite:///${STATE}/demo.db", simulator: shop.catch_up}}
knowledge: {shop: public}
teams: {support: {role: staff, chat: {local: support}}}
"""
PEOPLE = "id,roles\ncustomer,customer\ncustomer2,customer\nunknown,customer\nstaff,staff\nstaff2,staff\n"


class Counter(Bot):
    """The demo's shop without the rest of the demo."""

    async def set_up(self, *statements):
        """The shop comes to be at its first call."""
        await self.say("unknown", "has W1001 shipped")
        for each in statements:
            self.sql(each)

    def refunds(self):
        return self.sql("SELECT order_id, cents, method FROM shop_payments WHERE kind = 'refund'")

    def changes(self):
        return self.sql("SELECT kind, order_id, made_by FROM shop_changes")


def write_shop(folder):
    shutil.copytree(DEMO / "knowledge/shop", folder / "knowledge/shop")
    (folder / "tools").mkdir()
    for name in ("tools/shop.py", "tools/shop.yaml", "shop-policy.yaml"):
        shutil.copyfile(DEMO / name, folder / name)
    (folder / "sayso.yaml").write_text(SETTINGS)
    (folder / "people.csv").write_text(PEOPLE)


@pytest.fixture(scope="session")
def kept_shop(tmp_path_factory):
    return Kept(tmp_path_factory.mktemp("kept"), write_shop, Counter)


@pytest.fixture
async def counter(kept_shop, request):
    async with kept_shop.lent(request) as bot:
        yield bot
