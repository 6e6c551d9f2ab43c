from sayso.bot.runs import searching, showing
from sayso.bot.runs.shapes import Query


async def test_a_run_shows_who_approved_its_write(plant, sources):
    await plant.say("technician", "restart A327")
    await plant.click("supervisor", "confirm")
    (run,) = (await searching.search(sources(plant), Query(value="a327"))).runs
    calls = (await showing.show(sources(plant), run.id)).calls
    assert [(each.tool, each.approvers) for each in calls if each.approvers] == [("restart_controller", ["supervisor"])]
