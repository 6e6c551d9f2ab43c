from tests.harness import words

QUOTE = """
quote:
  match: ['quote|crates?|budget']
  input:
    budget: {type: amount, per: month, words: [budget], ask: {en: "Budget?"}}
    crates: {type: number, min: 0, max: 50, words: ['crates?'], ask: {en: "Crates?"}}
    weeks: {type: number, unit: weeks, ask: {en: "How long?"}}
  steps:
    - {id: cost, value: input.crates * input.weeks * 1.1}
    - answer: {en: "{{ input.crates }} for {{ input.weeks }}: {{ cost }} of {{ input.budget }}"}
"""


async def test_an_answer_may_give_other_figures_and_a_later_message_changes_one(desk):
    async with desk.bot(QUOTE) as bot:
        assert words(await bot.say("ann", "quote")) == "Budget?"
        assert words(await bot.say("ann", "3 crates")) == "Budget?"
        assert words(await bot.say("ann", "900, for 14 days"), "answer") == "3 for 2: 6.6 of 900.00"
        assert words(await bot.say("ann", "what if 10 crates?"), "answer") == "10 for 2: 22 of 900.00"
        report = await bot.say("ann", "make it 20")
        assert "could not tell" in words(report) and not words(report, "answer")
        assert words(await bot.say("ann", "I also have 2 crates")) == "Please give me the total. Crates?"
        assert words(await bot.say("ann", "12"), "answer") == "12 for 2: 26.4 of 900.00"


async def test_no_is_a_count_and_a_doubt_says_what_is_wrong(desk):
    async with desk.bot(QUOTE) as bot:
        assert "per month?" in words(await bot.say("ann", "budget 1200, 70 crates, 1 week"))
        assert words(await bot.say("ann", "per year")) == "That must be from 0 to 50. Crates?"
        assert words(await bot.say("ann", "no"), "answer") == "0 for 1: 0 of 100.00"


def test_mistakes_in_describing_a_figure_are_found_at_load(desk):
    found = desk.mistakes(
        """
        wrong:
          match: ['(?P<count>\\d+)']
          input:
            bin: {type: bin, words: [bin]}
            count: {type: number, currency: CNY, min: 5, max: 1}
            pay: {type: amount, personal: true}
          steps:
            - {id: label, value: "'pay ' ~ input.pay"}
            - {call: read_bin, with: {bin: input.bin, remark: label}}
            - {id: sum, value: input.nothing + 1}
            - answer: {en: Done.}
        """
    )
    for mistake in (
        "`words` is only for the type number or amount",
        "`currency` is only for the type amount",
        "No figure can be within these limits",
        "`count` is known by its words and unit",
        "`label` is personal, and would reach the journal as `remark`",
        "`nothing`",
    ):
        assert mistake in found
