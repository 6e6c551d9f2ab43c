import pytest

from sayso.bot.runs.sources import Sources


@pytest.fixture
def sources():
    """Gives what a bot's runs are read from, as things stand."""
    return lambda bot, *more: Sources(bot.services.workspace, bot.services.store, bot.state, bot.clock.now(), *more)
