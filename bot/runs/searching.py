"""Finding runs."""

import asyncio
import sqlite3

import msgspec

from sayso.bot.runs import index
from sayso.bot.runs.filing import SUMMARY, fold, key
from sayso.bot.runs.shapes import Page, Query
from sayso.bot.runs.sources import Sources

LARGEST_PAGE = 1000
MOST_WORDS = 20
MESSAGES_SEARCHED = 2000
"""A message is read from its vault for each search, so that no copy outlives an erasure."""
_SHORTEST_ID = 6


async def search(sources: Sources, query: Query) -> Page:
    """Raises Refusal."""
    words = [word.removeprefix("#") for word in fold(query.words).split()]
    if not 1 <= query.limit <= LARGEST_PAGE or len(words) > MOST_WORDS:
        raise sources.refusal(
            f"A search takes up to {MOST_WORDS} words, and a page holds 1 to {LARGEST_PAGE} runs.",
            f"一次最多搜索 {MOST_WORDS} 个词，每页可显示 1 到 {LARGEST_PAGE} 条。",
        )
    if query.cursor and not (query.cursor.isascii() and query.cursor.isdigit() and len(query.cursor) < 19):
        raise sources.refusal("That is not the cursor of a page.", "翻页位置无效。")
    await index.catch_up(sources)
    where, values = _conditions(query)
    said: list[list[int]] = [[] for _ in words]
    if words:
        latest = await index.ask(sources, _messages, where, values)
        texts = await asyncio.gather(*(sources.words(person, message) for _, person, message, _ in latest))
        for (number, _, _, intent), text in zip(latest, texts, strict=True):
            # A search for a phone number must not tell who wrote it.
            if any(word in fold(text) for word in words):
                shown = fold(sources.veiling.request(text, intent))
                for numbers, word in zip(said, words, strict=True):
                    numbers += [number] * (word in shown)
    for word, numbers in zip(words, said, strict=True):
        where += " AND (instr(words, ?) OR number IN (SELECT value FROM json_each(?)))"
        values += [word, msgspec.json.encode(numbers).decode()]
    return await index.ask(sources, _page, where, values, query)


async def resolve(sources: Sources, id: str) -> str:
    """The run whose id ends so, in either case. Raises Refusal."""
    await index.catch_up(sources)
    found = await index.ask(sources, _ending, id.lower()) if len(id) >= _SHORTEST_ID and id.isalnum() else []
    if len(found) > 1:
        ids = ", ".join(found)
        raise sources.refusal(f"Several runs end in {id}: {ids}.", f"有多次运行以 {id} 结尾：{ids}。")
    if not found:
        raise sources.refusal(
            f"There is no run {id}. Give its id, or the last {_SHORTEST_ID} characters. It may be archived.",
            f"找不到运行 {id}。请给出完整编号或最后 {_SHORTEST_ID} 位；它也可能已归档。",
        )
    return found[0]


def _conditions(query: Query) -> tuple[str, list[object]]:
    parts: list[tuple[str, object]] = [
        ("instr(keys, ?)", key(kind, value))
        for kind, value in (("person", query.person), ("tool", query.tool), ("value", query.value))
        if value
    ]
    if query.intent:
        parts.append(("instr(lower(intent) || '.', ?) = 1", f"{fold(query.intent).strip().removesuffix('.')}."))
    given = (("status = ?", query.status), ("started >= ?", query.since), ("started < ?", query.until))
    parts += [(condition, value) for condition, value in given if value is not None]
    return " AND ".join(["TRUE", *(condition for condition, _ in parts)]), [value for _, value in parts]


def _messages(db: sqlite3.Connection, where: str, values: list[object]) -> list[tuple[int, str, str, str]]:
    sql = f"SELECT number, person, message, intent FROM runs WHERE {where} AND message > '' ORDER BY 1 DESC LIMIT ?"
    return db.execute(sql, (*values, MESSAGES_SEARCHED)).fetchall()


def _page(db: sqlite3.Connection, where: str, values: list[object], query: Query) -> Page:
    (total,) = db.execute(f"SELECT count(*) FROM runs WHERE {where}", values).fetchone()
    rows = db.execute(
        f"SELECT number, summary FROM runs WHERE {where} AND number < ? ORDER BY number DESC LIMIT ?",
        (*values, int(query.cursor or 2**62), min(query.limit + 1, total)),
    ).fetchall()
    cursor = str(rows[-2][0]) if len(rows) > query.limit else ""
    return Page([SUMMARY.decode(summary) for _, summary in rows[: query.limit]], total, cursor)


def _ending(db: sqlite3.Connection, id: str) -> list[str]:
    found = db.execute("SELECT id FROM runs WHERE id = ?", (id,)).fetchall()
    return [run for (run,) in found or db.execute("SELECT id FROM runs WHERE id LIKE ? LIMIT 5", (f"%{id}",))]
