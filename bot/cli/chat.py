"""demo and chat: a conversation in the terminal, typed or piped, in which one can be any of the people."""

import asyncio
import contextlib
import os
import sys
from collections.abc import AsyncIterator, Callable

from rich.console import Console
from rich.live import Live
from rich.text import Text as Styled

from sayso.bot.cli import screen, stdin
from sayso.bot.cli.launch import Setting, fail
from sayso.bot.driver import BadLine, Driver, Line
from sayso.bot.suggestions import Things, examples, real_things
from sayso.core.messages import Chat, Kind, Mark, Message, Steps, Text

_HELP = "Type a button's number or name to press it.  /as ID  /wait MINUTES  /file PATH [WORDS]  /help  /quit"


class Terminal:
    def __init__(
        self, setting: Setting, driver: Driver, user: str | None, link: Callable[[], str] | None = None
    ) -> None:
        """`link` makes a new way into the console, where there is one."""
        first = next((person.id for person in setting.workspace.people), None)
        self.user = (
            user or first or fail("people.csv has nobody in it. Add a row for yourself, with an id and roles.")
        ).casefold()
        self._link = link
        self._setting = setting
        self._driver = driver
        self._console = Console(file=setting.out, highlight=False)
        self._console.width = min(self._console.width, screen.WIDEST)
        self._seen: dict[str, tuple[Chat, Message]] = {}
        """Every message of every chat, in its latest form."""
        self._unshown: dict[str, bool] = {}
        """The messages that are yet to be printed, and whether each has been pointed to."""
        self._trace_lines: dict[str, int] = {}
        self._live: Live | None = None
        self._things: Things = {}
        self.arrived = asyncio.Event()
        driver.watch = self._arrive

    async def greet(self) -> None:
        workspace, say = self._driver.runtime.services.workspace, self._console.print
        say(Styled.assemble(("sayso", "bold cyan"), screen.styled(f"  {workspace.name}", "bold")))
        say(screen.styled(f"People: {', '.join(person.id for person in workspace.people)}", "dim"))
        say(screen.styled(f"Data:   {self._setting.state}", "dim"))
        say(screen.styled(_HELP, "dim"))
        self._show_link()
        self._things = await real_things(self._driver.runtime.services, list(workspace.agents.values()))
        say("\nTry:")
        for example in self.suggestions():
            say(screen.styled(f"  {example}", "green"))

    def get_ready(self) -> None:
        """The classifier is trained while the person reads and types. What goes wrong is told when it is needed."""
        self._driver.runtime.services.understanding.classifier().add_done_callback(
            lambda done: done.cancelled() or done.exception()
        )

    def show_refusal(self, problems: list[str]) -> None:
        lines = ["An edit was refused, and the last sound version stays.", *problems]
        self._console.print(screen.styled("".join(f"\n  {line}" for line in lines), "red"))

    def _show_link(self) -> None:
        if self._link:
            self._console.print("\nOr chat in the console. The link works once; /console makes another.")
            self._console.print(screen.styled(f"  {self._link()}", "bold cyan"), soft_wrap=True)

    def suggestions(self) -> list[str]:
        workspace = self._driver.runtime.services.workspace
        agents = [agent for agent in workspace.agents.values() if agent.admits(workspace.people.by_id(self.user))]
        languages = [code for agent in agents for flow in agent.flows.values() for code in flow.spec.examples]
        return list(
            dict.fromkeys(example for code in languages for example in examples(agents, code, self._things)[:6])
        )

    def completions(self) -> list[str]:
        people = [f"/as {person.id}" for person in self._driver.runtime.services.workspace.people]
        return [*self.suggestions(), *people, "/wait 15", "/help", "/quit"]

    def echo(self, text: str) -> None:
        self._console.print(Styled.assemble((f"\n{self.user}> ", "bold green"), screen.styled(text)))

    async def take(self, text: str) -> None:
        command, _, rest = text.partition(" ")
        if command == "/as" and rest:
            self._become(rest.strip().casefold())
        elif command == "/console" and self._link:
            self._show_link()
        elif command == "/wait" and rest.strip().isdecimal():
            await self._send(Line(advance=60 * float(rest)))
        elif command == "/wait":
            self._console.print("  /wait takes a whole number of minutes, as in /wait 15.", style="red")
        elif command == "/file" and rest.strip():
            path, _, words = rest.strip()[1:].partition('"') if rest.strip()[0] == '"' else rest.strip().partition(" ")
            await self._send(Line(self.user, words.strip(), [os.path.expanduser(path)]))
        elif click := self._click(text.removeprefix("/").casefold()):
            await self._send(click)
        elif text.startswith("/"):
            self._console.print(screen.styled(_HELP, "dim"))
        else:
            await self._send(Line(self.user, text))

    def _become(self, user: str) -> None:
        self.user = user
        person = self._driver.runtime.services.workspace.people.by_id(user)
        about = "not in people.csv, so a stranger" if person.stranger else ", ".join(sorted(person.roles)) or "no role"
        self._console.print(screen.styled(f"  You are now {person.name} ({about}).", "dim"))
        self.show()

    def _is_mine(self, chat: Chat) -> bool:
        return not chat.private or chat == self._driver.adapter.direct(self.user)

    def _click(self, typed: str) -> Line | None:
        """A number is for the newest message that has buttons or asks something. A name may mean an older one's."""
        shown = (message for chat, message in reversed(self._seen.values()) if self._is_mine(chat))
        mine = [message for message in shown if message.buttons or message.kind is Kind.QUESTION]
        for message in mine:
            for number, button in enumerate(message.buttons, 1):
                if typed in (button.id.casefold(), button.label.casefold(), message is mine[0] and str(number)):
                    return Line(self.user, click=button.id, card=message.id)
        # A card from before a restart, or from somebody else's chat, is not on this person's screen.
        return Line(self.user, click=typed) if typed in ("confirm", "reject") else None

    async def _send(self, line: Line) -> None:
        live = Live(console=self._console, transient=True, redirect_stdout=False) if self._console.is_terminal else None
        try:
            with live or contextlib.nullcontext() as self._live:
                await self._driver.send(line)
        except BadLine as error:
            self._console.print(screen.styled(f"  {error}", "red"))
        self._live = None
        self.show()

    def _arrive(self, chat: Chat, message: Message) -> None:
        self._seen[message.id] = (chat, message)
        self._unshown[message.id] = False
        self.arrived.set()
        if self._live and message.kind is Kind.TRACE and self._is_mine(chat):
            self._live.update(screen.draw(message), refresh=True)

    def show(self) -> None:
        """Print what is new for this person, and say who else has something waiting."""
        new = [self._seen[id] for id in self._unshown]
        for chat, message in sorted(new, key=lambda pair: pair[1].kind is not Kind.TRACE):
            if self._is_mine(chat):
                del self._unshown[message.id]
                if not chat.private:
                    self._console.print(screen.styled(f"  in #{chat.id}:", "dim"))
                self._console.print(screen.draw(self._unread_part(message)))
                for path in self._driver.saved(message):
                    self._console.print(screen.styled(f"  File: {path}", "dim"), soft_wrap=True)
            elif message.kind is Kind.CARD and message.buttons and not self._unshown[message.id]:
                self._unshown[message.id] = True
                who = chat.id.partition(":")[2]
                self._console.print(screen.styled(f"  {who} has this card too. Type /as {who} to see it.", "dim"))
        self.arrived.clear()

    def _unread_part(self, message: Message) -> Message:
        """What is printed cannot be edited, so of a trace the new lines are printed, and of a card its decision."""
        if message.kind in (Kind.CARD, Kind.TICKET) and message.title and not message.buttons:
            return Message(message.id, Kind.NOTICE, blocks=(Text(f"{message.title} {message.blocks[-1].plain()}"),))
        if not (message.blocks and isinstance(steps := message.blocks[0], Steps)):
            return message
        printed = self._trace_lines.get(message.id, 0)
        self._trace_lines[message.id] = sum(mark is not Mark.WAITING for mark, _ in steps.lines)
        return Message(message.id, message.kind, blocks=(Steps(steps.lines[printed:]),))


async def _typed(terminal: Terminal, setting: Setting) -> AsyncIterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.application import run_in_terminal
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.output import create_output

    async def show_arrivals() -> None:
        while await terminal.arrived.wait():
            await run_in_terminal(terminal.show)

    completer = WordCompleter(terminal.completions, ignore_case=True, sentence=True)
    session = PromptSession[str](completer=completer, output=create_output(setting.out), reserve_space_for_menu=4)
    while True:
        print(file=setting.out)
        showing = asyncio.create_task(show_arrivals())
        try:
            text = await session.prompt_async([("bold ansigreen", f"{terminal.user}> ")])
        except (EOFError, KeyboardInterrupt):
            return
        finally:
            showing.cancel()
        if text.strip():
            yield text.strip()


async def converse(terminal: Terminal, setting: Setting) -> None:
    typed = sys.stdin.isatty()
    await terminal.greet()
    if typed:
        terminal.get_ready()
    async for text in _typed(terminal, setting) if typed else stdin.lines():
        if not typed:
            terminal.echo(text)
        if text in ("/quit", "/exit"):
            break
        await terminal.take(text)


async def chat(setting: Setting, user: str | None) -> None:
    async with Driver.open(setting.workspace, setting.state, setting.clock, os.environ) as driver:
        await converse(Terminal(setting, driver, user), setting)
