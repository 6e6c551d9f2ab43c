import textwrap

from tests.harness import Bot, cards, words

TOOL = """
book:
  effect: irreversible
  function: booking.book
  action: "book {{ input.part }} for {{ input.start | period(input.end) }}"
  input:
    properties: {part: {type: string}, start: &time {type: string, format: date-time}, end: *time}
  approval: {by: requester}
  settle: ask
"""
FLOW = """
book:
  match: ['\\bbook\\b', 预约]
  input:
    start: {type: since, ahead: true}
    end: {type: until, ahead: true}
  steps:
    - {when: input.start | age > 86400, refuse: {en: That is past.}}
    - {call: book, with: {part: "'P1'", start: input.start, end: input.end}}
    - answer: {en: Booked.}
"""
# It is Wednesday 13 January, 10:00. Each turn is followed by words that the bot's last message must have.
CONVERSATIONS = """
book it tomorrow 2pm to 4pm > 14 Jan 14:00–16:00
book it Friday 10-12 > 15 Jan 10:00–12:00
book it tonight 10pm to 2am > 13 Jan 22:00 – 14 Jan 02:00
周五预约，下午2点到4点 > 1月15日 14:00–16:00
book 3 days from next Monday > 18 Jan – 20 Jan
从今天开始预约三天 > 1月13日 – 1月15日
book it tomorrow at 3 for 90 minutes > 15:00–16:30 > no, Friday > 15 Jan 15:00–16:30 > sorry, 9am > 15 Jan 09:00–10:30
book it Friday 2pm > Until when? > 5 > 14:00–17:00 > no, until 6pm > 14:00–18:00 > 改成9点到11点 > 1月15日 09:00–11:00
book it Friday 2pm > Until when? > 1pm > ends before it begins
预约1月20日上午 > 00:00–12:00 > 改到21号 > 1月21日 00:00–12:00
book 2 hours tomorrow > exact start and end > 2pm > Until when? > 2 hours > 14 Jan 14:00–16:00
预约三天 > 起止时间 > 下周二 > 到什么时候 > 周四 > 1月19日 – 1月21日
book it Monday and Friday > one stretch of time
book it on the 25th and 26th > exact start and end
book 3 days next week > exact start and end
book 5 working days from Thursday > exact start and end
book it last Monday > That is past.
remind me to book it tomorrow > started nothing
book it later > started nothing
"""


async def test_a_booking_gets_both_of_its_ends_or_a_question(desk):
    desk.write("tools/booking.yaml", TOOL)
    desk.write("tools/booking.py", "def book(part=None, start=None, end=None): ...")
    desk.write("agents/stores/agent.yaml", f"tools: [book]\nflows:\n{textwrap.indent(FLOW, '  ')}")
    async with Bot(desk.folder, desk.state) as bot:
        for conversation in CONVERSATIONS.strip().splitlines():
            turns = conversation.split(" > ")
            for text, expected in zip(turns[::2], turns[1::2], strict=True):
                report = await bot.say("ann", text)
                assert expected in report.messages[-1].text, (conversation, words(report))
                assert not [card for card in cards(report) if "2027-" in card.text]
            await bot.say("ann", "stop")
            await bot.advance(61)
