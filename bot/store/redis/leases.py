"""The streams that this process holds, each with a copy of its mail that the server's replies keep up to date."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from sayso.bot.store.port import Lease, Mail, StaleStream

MailRow: TypeAlias = tuple[int, bytes, bytes, int | None]
LeaseRow: TypeAlias = tuple[bytes, int, bytes | None, list[MailRow]]
ChangeRow: TypeAlias = tuple[bytes, bytes, bytes | None]


def mail_of(rows: list[MailRow]) -> dict[str, Mail]:
    mail = (Mail(id.decode(), body, bool(redelivered)) for _, id, body, redelivered in rows)
    return {item.id: item for item in mail}


class _Hold(Struct):
    mail: dict[str, Mail]
    read: Sequence[Mail] = ()
    lost: bool = False
    """The server has taken it away, but its worker has not let go yet."""
    on_loss: Callable[[], object] | None = None


class Leases:
    def __init__(self, call_server: Callable[[], None]) -> None:
        self._call_server = call_server
        self._holds: dict[str, _Hold] = {}
        self._granted: list[Lease] = []
        self._releases: dict[str, bool] = {}
        self._arrived = asyncio.Event()
        self._takers = 0
        self._streams_wait = True
        self.shunned: set[str] = set()
        """How the names of the streams start that this process is not to be given."""

    @property
    def wanted(self) -> bool:
        return self._takers > 0

    async def take(self) -> Sequence[Lease]:
        self._takers += 1
        try:
            while not self._granted:
                if self._streams_wait:
                    self._call_server()
                self._arrived.clear()
                await self._arrived.wait()
            leases, self._granted = self._granted, []
            return leases
        finally:
            self._takers -= 1
            self._give_back_unwanted()

    def unread(self, stream: str) -> Sequence[Mail] | None:
        """None if the stream is not held here."""
        if (hold := self._holds.get(stream)) is None:
            return None
        if hold.lost:
            raise StaleStream(stream)
        hold.read = list(hold.mail.values())
        return hold.read

    def is_lost(self, stream: str) -> bool:
        return stream in self._holds and self._holds[stream].lost

    def is_leaving(self, stream: str) -> bool:
        return stream in self._releases

    def release(self, stream: str) -> None:
        if hold := self._holds.pop(stream, None):
            self._releases[stream] = any(item.id in hold.mail for item in hold.read)
            self._call_server()

    def adopt(self, name: str, on_loss: Callable[[], object]) -> None:
        """The server has granted a lease by name."""
        self._holds[name] = _Hold({}, on_loss=on_loss)

    def resign(self, name: str) -> None:
        """It may have been granted to a caller who had stopped waiting for it."""
        self._holds.setdefault(name, _Hold({}))
        self.release(name)

    def shun(self, streams: set[str]) -> None:
        self.shunned |= streams

    def welcome(self, streams: set[str]) -> None:
        if streams:
            self.shunned -= streams
            self._call_server()

    def pop_releases(self) -> dict[str, bool]:
        """Each with whether mail was read and left. If they never arrive, the next join makes up for it."""
        releases, self._releases = self._releases, {}
        return releases

    def held(self) -> list[str]:
        return [stream for stream, hold in self._holds.items() if not hold.lost]

    def keep_only(self, kept: list[LeaseRow]) -> None:
        mail = {stream.decode(): mail_of(rows) for stream, _, _, rows in kept}
        for stream, hold in self._holds.items():
            if hold.on_loss and not hold.lost and stream not in mail:
                hold.on_loss()
            hold.mail, hold.lost = mail.get(stream, hold.mail), stream not in mail

    def update(self, changes: list[ChangeRow], granted: list[LeaseRow], streams_wait: bool) -> None:
        for name, id, body in changes:
            if hold := self._holds.get(name.decode()):
                if body is None:
                    hold.mail.pop(id.decode(), None)
                else:
                    hold.mail[id.decode()] = Mail(id.decode(), body)
        for name, version, state, rows in granted:
            stream = name.decode()
            # A stream that was lost can come back before its old worker's release, which will then free it again.
            if stream not in self._holds and stream not in self._releases:
                self._holds[stream] = _Hold(mail_of(rows))
                self._granted.append(Lease(stream, version, state))
        self._streams_wait = streams_wait
        if self._granted or streams_wait:
            self._arrived.set()
        self._give_back_unwanted()

    def _give_back_unwanted(self) -> None:
        while self._granted and not self._takers:
            self.release(self._granted.pop().stream)
