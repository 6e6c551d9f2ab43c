"""A real Mosquitto on loopback that demands a login, with one port in the clear and one behind TLS."""

import getpass
import os
import shutil
import socket
import subprocess

import aiomqtt
import msgspec
import trustme

from tests.standins.machine import HOST, absent, free_port
from tests.waiting import wait_until

PASSWORD = "broker-hush-hush"


class Mosquitto:
    def __init__(self, folder):
        self._program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self._program:
            absent("mosquitto is not installed")
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self.port, self._tls_port = folder, free_port(), free_port()
        self.url, self.tls_url = f"mqtt://{HOST}:{self.port}", f"mqtts://{HOST}:{self._tls_port}"
        self.authority, self.ca = trustme.CA(), folder / "ca.pem"
        self.authority.cert_pem.write_to_path(self.ca)
        self.authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(folder / "broker.pem")
        subprocess.run(["mosquitto_passwd", "-b", "-c", folder / "passwords", "bot", PASSWORD], check=True)
        (folder / "mosquitto.conf").write_text(
            f"user {getpass.getuser()}\nallow_anonymous false\npassword_file {folder}/passwords\nset_tcp_nodelay true\n"
            f"listener {self.port} {HOST}\nlistener {self._tls_port} {HOST}\n"
            f"certfile {folder}/broker.pem\nkeyfile {folder}/broker.pem\n"
        )

    def __enter__(self):
        command = [self._program, "-c", self._folder / "mosquitto.conf"]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_until(self._listens)
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.wait()

    stop, start = __exit__, __enter__

    async def publish(self, *messages, retain=False):
        """Each is a topic and a payload, which is sent as JSON unless it is text or bytes."""
        async with aiomqtt.Client(HOST, self.port, username="bot", password=PASSWORD) as client:
            for topic, payload in messages:
                body = payload if isinstance(payload, str | bytes) else msgspec.json.encode(payload)
                await client.publish(topic, body, qos=1, retain=retain)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self._tls_port)) == 0
