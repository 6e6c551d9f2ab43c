import pytest

from sayso.agents.parser.picking import Option, pick
from tests.harness import words

PICK = """
pick:
  match: ['^pick']
  input: {bin: {type: bin}}
  steps:
    - {id: found, call: read_bin, with: {bin: input.bin}}
    - id: part
      ask: {en: "Which part of {{ input.bin }}?"}
      choices: {for: p in found.parts, label: {en: "{{ p.name }}"}, words: p.id}
      if_one: take
    - {when: part == null, answer: {en: Empty.}}
    - {id: count, ask: {en: "How many {{ part.id }}?"}, type: number}
    - answer: {en: "{{ count }} of {{ part.id }}"}
count:
  match: ['^count']
  input: {bin: {type: bin}}
  steps:
    - {id: found, call: read_bin, with: {bin: input.bin}}
    - answer: {en: "{{ found.parts | length }} kinds"}
"""


def one_question(question):
    return f"""
    ask:
      match: ['^ask']
      steps:
        - {{call: hold, with: {{part: "'P1'"}}}}
        - {{id: got, ask: {{en: "Well?"}}, {question}}}
        - answer: {{en: "Got {{{{ got }}}}"}}
    """


async def test_a_choice_is_made_by_click_number_or_words_and_survives_a_crash(desk):
    async with desk.bot(PICK) as bot:
        for reply in ("3", "the belt", "p3", None):
            question = (await bot.say("ann", "pick from B1")).messages[-1]
            assert question.text == "Which part of B1?" and len(question.buttons) == 3
            if reply is None:
                await bot.crash()
                assert (await bot.click("bob", question.buttons[2].id)).status == "refused"
            report = await (bot.say("ann", reply) if reply else bot.click("ann", question.buttons[2].id))
            assert words(report, "question") == "How many P3?"
            assert words(await bot.say("ann", "2 boxes"), "answer") == "2 of P3"


async def test_words_that_fit_several_narrow_the_choice(desk):
    async with desk.bot(PICK) as bot:
        await bot.say("ann", "pick B1")
        report = await bot.say("ann", "the filter")
        assert [button.id for each in report.messages for button in each.buttons] == ["1", "2"]
        assert words(await bot.say("ann", "the red one"), "question") == "How many P2?"


async def test_one_choice_is_taken_none_is_null_and_many_can_be_typed(desk):
    async with desk.bot(PICK) as bot:
        assert words(await bot.say("ann", "pick B2"), "question") == "How many P9?"
        assert words(await bot.say("ann", "pick B3"), "answer") == "Empty."
        question = (await bot.say("ann", "pick B4")).messages[-1]
        assert len(question.buttons) == 10 and "4 more" in question.text
        assert words(await bot.say("ann", "shim 33"), "question") == "How many Q33?"


async def test_a_question_in_mid_flow_can_be_left_for_another_request_or_corrected(desk):
    async with desk.bot(PICK) as bot:
        await bot.say("ann", "pick B1")
        report = await bot.say("ann", "count B2")
        assert words(report, "answer") == "1 kinds" and "Back to what I asked. Which part of B1?" in words(report)
        report = await bot.say("ann", "sorry, I meant B2")
        assert report.slots == {"bin": "B2"} and words(report, "question") == "How many P9?"
        assert words(await bot.say("ann", "no, 5"), "answer") == "5 of P9"


async def test_stop_and_silence_both_undo_what_came_before_the_question(desk):
    async with desk.bot(one_question("type: text")) as bot:
        await bot.say("ann", "ask")
        assert (await bot.say("ann", "stop")).status == "cancelled"
        await bot.say("ann", "ask")
        assert "no answer to my question" in words(await bot.advance(1800))
        assert desk.writes == ["hold P1", "release P1"] * 2


@pytest.mark.parametrize(
    ("question", "replies", "got"),
    [
        ("type: yes_no", ["no"], "no"),
        ("type: yes_no", ["好的"], "yes"),
        ("type: amount", ["12.5"], "12.50"),
        ("type: bin", ["B7", "b2"], "B2"),
        ("options: {a: {en: Cancel}, b: {en: Keep it}}", ["cancel"], "a"),
        ("choices: {for: 'n in [5, 2, 1]', label: {en: '{{ n }}'}}", ["1"], "1"),
        ("choices: {for: 'n in [7, 8, 9]', label: {en: 'No. {{ n }}'}}, several: true", ["1, 3"], "7 and 9"),
    ],
)
async def test_each_kind_of_question_takes_its_own_kind_of_answer(desk, question, replies, got):
    async with desk.bot(one_question(question)) as bot:
        await bot.say("ann", "ask")
        reports = [await bot.say("ann", reply) for reply in replies]
        assert words(reports[-1], "answer") == f"Got {got}"


async def test_a_step_can_ask_for_a_file(desk):
    async with desk.bot(one_question("type: file").replace("got }}", "got.size }}")) as bot:
        await bot.say("ann", "ask")
        assert words(await bot.say("ann", "here it is", files=[desk.file("dent.jpg")]), "answer") == "Got 10"


OPTIONS = [
    Option("1", 1, "W1001 Blue keyboard"),
    Option("2", 2, "W1002 蓝色水杯"),
    Option("3", 3, "W1003 Red keyboard"),
]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *[(text, [2]) for text in ("2", "the second one", "第二个", "#2", "w1002", "蓝色的那个", "我要水杯")],
        *[(text, [3]) for text in ("last", "red please", "I'd like the red one.")],
        *[
            (text, [])
            for text in ("4", "0", "W100", "not the blue one", "不要蓝色的", "where is W1001", "1 and 2", "the")
        ],
    ],
)
def test_typed_words_pick_only_what_they_surely_name(text, values):
    picked, sure = pick(text, OPTIONS, several=False)
    assert [each.value for each in picked] == values and sure == bool(values)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("several: true", "A question must say what it takes"),
        ("type: numbr", "There is no type `numbr`"),
        ("type: any", "A person cannot be asked for `any`"),
        ("type: number, several: true", "`several` has no meaning"),
        ("type: number, accept: pdf", "`accept` is only for files"),
    ],
)
def test_a_mistake_in_a_question_is_found_at_load(desk, question, said):
    assert said in desk.mistakes(one_question(question))


async def test_a_question_about_an_id_is_no_free_answer(plant):
    await plant.say("customer", "change the address of W1001 to 88 Zanzibar Road, Springfield")
    report = await plant.say("customer", "where is my order W1002")
    assert "W1002" in words(report, "answer") and "Back to what I asked" in words(report, "question")
