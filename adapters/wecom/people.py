"""Who a robot's user id belongs to, and which transport reaches each person."""

import asyncio

from sayso.adapters.wecom.app import App
from sayso.adapters.wecom.failures import FAILURES, is_wrong
from sayso.core.adapter import Host

PAUSES = (0.25, 1, 3)

# An id that the app cannot convert may be of somebody who is not yet in its visible range.
_UNCONVERTED_SECONDS = 600
_ON_APP = "-"


class People:
    def __init__(self, host: Host, app: App | None) -> None:
        self._host, self._app = host, app

    async def account_of(self, address: str) -> str:
        """A robot's ids are encrypted unless a super admin made it, and only an app can convert them."""
        if self._app is None:
            return address
        if known := await self._host.recall(f"account/{address}"):
            return known
        for pause in (*PAUSES, None):
            try:
                account = await self._app.plain_id(address)
            except FAILURES as error:
                if pause is None or is_wrong(error):
                    self._host.warn("user id not converted", str(error))
                    break
                await asyncio.sleep(pause)
            else:
                await self._host.remember(
                    f"account/{address}", account or address, None if account else _UNCONVERTED_SECONDS
                )
                return account or address
        return address

    async def wrote_to_robot(self, account: str, address: str) -> None:
        await self._note(account, address)

    async def wrote_to_app(self, account: str) -> None:
        await self._note(account, _ON_APP)

    async def robot_address(self, account: str) -> str | None:
        """The robot's id for them, if it is to the robot that they last wrote in private."""
        route = await self._route(account)
        return None if route == _ON_APP else route

    async def _note(self, account: str, route: str) -> None:
        if await self._route(account) != route:
            await self._host.remember(f"route/{account.casefold()}", route)

    async def _route(self, account: str) -> str:
        # WeCom ignores the case of a user id.
        return await self._host.recall(f"route/{account.casefold()}") or _ON_APP
