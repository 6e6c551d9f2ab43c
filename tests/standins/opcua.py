"""A real asyncua server on loopback, in a thread of its own, which demands encryption and a login."""

import asyncio
import ipaddress
import logging
import threading
from datetime import UTC, datetime, timedelta

from asyncua import Server, ua
from asyncua.common.events import Event
from asyncua.crypto.permission_rules import User, UserRole
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.standins.machine import HOST, free_port

PASSWORD = "plc-hush-hush"
URI = "urn:plant:plc"
PAGE = 7
"""The most values in one page of history."""


class Identity:
    def __init__(self, name, issuer=None, host=HOST, days=4000, key=None):
        self.key = key or rsa.generate_private_key(65537, 2048)
        self.name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
        names = [x509.UniformResourceIdentifier(name), x509.IPAddress(ipaddress.ip_address(host))]
        start = datetime.now(UTC) - timedelta(days=10)
        self.certificate = (
            x509.CertificateBuilder(
                (issuer or self).name, self.name, self.key.public_key(), x509.random_serial_number()
            )
            .not_valid_before(start)
            .not_valid_after(start + timedelta(days=10 + days))
            .add_extension(x509.SubjectAlternativeName(names), critical=False)
            .sign((issuer or self).key, hashes.SHA256())
        )
        self.der = self.certificate.public_bytes(serialization.Encoding.DER)
        self.pem = self.certificate.public_bytes(serialization.Encoding.PEM)
        self.key_pem = self.key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )


class OpcuaServer:
    """Its methods may be called from any thread. A variable called NAME is `ns=2;s=NAME`."""

    def __init__(self):
        self.authority, self.client = Identity("urn:plant:ca"), Identity("urn:sayso:test")
        self.identity = Identity(URI, self.authority)
        self.url = f"opc.tcp://{HOST}:{free_port()}"
        self.logins, self.calls, self.answer = [], [], None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._nodes = {}

    def __enter__(self):
        logging.getLogger("asyncua").setLevel(logging.CRITICAL)
        self._thread.start()
        self._run(self._build())
        return self

    def __exit__(self, *error):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def give_certificates(self, workspace):
        (folder := workspace / "certificates").mkdir(exist_ok=True)
        files = {"bot.pem": self.client.pem, "bot.key": self.client.key_pem, "plc.der": self.identity.der}
        for name, body in (files | {"ca.pem": self.authority.pem}).items():
            (folder / name).write_bytes(body)

    def get_user(self, iserver, username=None, password=None, certificate=None):
        if username:
            self.logins.append(username)
        return User(role=UserRole.User) if (username, password) in (("bot", PASSWORD), (None, None)) else None

    def set(self, name, value, status="Good", age=0, changed=None):
        """`age` is how long ago the server last knew the value, in seconds."""
        known = datetime.now(UTC) - timedelta(seconds=age)
        code = ua.StatusCode(getattr(ua.StatusCodes, status))
        data = ua.DataValue(ua.Variant(value), code, SourceTimestamp=changed or known, ServerTimestamp=known)

        async def write():
            await self._server.write_attribute_value((await self._variable(name, value)).nodeid, data)

        self._run(write())

    def keep(self, name, history):
        """Gives a variable a history of (time, value) or (time, value, status)."""

        async def store():
            node = await self._variable(name, history[-1][1])
            await node.set_attr_bit(ua.AttributeIds.AccessLevel, ua.AccessLevel.HistoryRead)
            await self._storage.new_historized_node(node.nodeid, None)
            for at, value, *status in history:
                code = ua.StatusCode(getattr(ua.StatusCodes, status[0] if status else "Good"))
                await self._storage.save_node_value(
                    node.nodeid, ua.DataValue(ua.Variant(value), code, SourceTimestamp=at)
                )

        self._run(store())

    def notifier(self, name, keeps=False):
        """An object that has events of its own, apart from the server's."""

        async def add():
            node = await self._server.nodes.objects.add_object(ua.NodeId(name, 2), f"2:{name}")
            await node.set_event_notifier([ua.EventNotifier.SubscribeToEvents, *[ua.EventNotifier.HistoryRead] * keeps])
            await self._storage.new_historized_event(node.nodeid, [], None)

        self._run(add())

    def alarm(self, source, code, at, text="", severity=800, active=True, on=None):
        """One change of an alarm's state. With `active=None`, a plain event."""
        event, types = Event(ua.NodeId(on, 2) if on else ua.NodeId(ua.ObjectIds.Server)), ua.VariantType
        kind = ua.ObjectIds.BaseEventType if active is None else ua.ObjectIds.AlarmConditionType
        fields = {
            "EventType": (ua.NodeId(kind), types.NodeId),
            "Time": (at, types.DateTime),
            "Severity": (severity, types.UInt16),
            "Message": (ua.LocalizedText(text), types.LocalizedText),
            "SourceName": (source, types.String),
        }
        if active is not None:
            fields |= {
                "ConditionName": (code, types.String),
                "ActiveState/Id": (active, types.Boolean),
                "Retain": (active, types.Boolean),
                "NodeId": (ua.NodeId(f"{on}.{source}.{code}", 2), types.NodeId),
            }
        for name, (value, variant) in fields.items():
            event.add_property(name, value, variant)

        async def send():
            if on:
                await self._storage.save_event(event)
            await self._server.iserver.subscription_service.trigger_event(event)

        self._run(send())

    def method(self, name, inputs=()):
        """It notes its arguments in `calls`, and returns what the coroutine `answer` does."""

        async def called(parent, *arguments):
            self.calls.append((name, *(each.Value for each in arguments)))
            answer = await self.answer() if self.answer else 0
            return answer if isinstance(answer, ua.StatusCode) else [ua.Variant(answer)]

        async def add():
            owner = await self._server.nodes.objects.add_object(ua.NodeId(f"{name}.owner", 2), f"2:{name}.owner")
            await owner.add_method(ua.NodeId(name, 2), f"2:{name}", called, list(inputs), [ua.VariantType.Int64])

        self._run(add())

    async def cut(self):
        """For the server's own loop, as in an `answer`."""
        for transport in list(self._server.iserver.asyncio_transports):
            transport.abort()

    def drop_connections(self):
        self._run(self.cut())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    async def _build(self):
        self._server = server = Server(user_manager=self)
        server.iserver.bind_condition_methods = True
        await server.init()
        server.set_endpoint(self.url)
        await server.set_application_uri(URI)
        await server.register_namespace("urn:plant")
        server.set_security_policy([ua.SecurityPolicyType.Basic256Sha256_SignAndEncrypt])
        server.set_identity_tokens([ua.UserNameIdentityToken])
        await server.load_certificate(self.identity.der)
        await server.load_private_key(self.identity.key_pem, format="pem")
        self._storage = server.iserver.history_manager.storage
        self._storage.max_history_data_response_size = PAGE
        await server.start()

    async def _stop(self):
        await self._server.stop()
        # The sessions of connections that were cut are still waiting to time out.
        for task in (left := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)

    async def _variable(self, name, value):
        if name not in self._nodes:
            self._nodes[name] = await self._server.nodes.objects.add_variable(ua.NodeId(name, 2), f"2:{name}", value)
        return self._nodes[name]
