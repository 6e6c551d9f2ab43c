import msgspec

from tests.harness import CHECKOUT, Bot, sayso, words

WORKSPACE = CHECKOUT / "examples/loan"


def test_its_conversations_pass():
    done = sayso("test", "--workspace", WORKSPACE, "--repeats", 2)
    assert done.returncode == 0, done.stdout + done.stderr


async def test_the_figures_reach_neither_a_group_nor_the_journal(tmp_path):
    async with Bot(WORKSPACE, tmp_path) as bot:
        report = await bot.say("applicant", "月收入23457元，无逾期，月供1789，想借65432，分3年", chat="hall")
        assert "23,457" in words(report, chat="dm:applicant") and "457" not in words(report, chat="hall")
        assert "每月的数吗" in words(await bot.say("applicant", "收入改成34568"))
        assert "34,568" in words(await bot.click("applicant", "34568.00"))
        await bot.click("applicant", "apply")
        assert "L1" in words(await bot.click("applicant", "confirm"))
        journal = msgspec.json.encode(await bot.journal()).decode()
    assert "file_application" in journal
    assert not [
        each
        for each in ("34568.", "34,568", "23457.", "23,457", "1789.", "1,789", "65432.", "65,432")
        if each in journal
    ]
