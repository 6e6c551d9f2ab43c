"""A real Tryton, as .ci/tryton installs it, on a copy of the database that was made there."""

import contextlib
import http.client
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import time
from pathlib import Path

from tests.standins.machine import absent, free_port

_HOME = Path(os.environ.get("SAYSO_TRYTON") or Path.home() / ".cache" / "sayso-tryton")
_START_SECONDS = 120


class Tryton:
    def __init__(self, port, key, database):
        self.port, self.key, self.database = port, key, database
        self.variables = {"TRYTON_URL": f"http://127.0.0.1:{port}/ledger", "TRYTON_KEY": key}

    def request(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, 60)) as server:
            server.request(method, f"/ledger/rest/model/{path}", json.dumps(body), headers)
            reply = server.getresponse()
            content = reply.read()
        assert reply.status < 300, content
        return json.loads(content or "null")

    def rows(self, model, fields, *domain):
        return self.request("POST", f"{model}/search_read", domain=domain, fields_names=fields.split())

    def sql(self, statement):
        """For what only Tryton's users and its bank may do."""
        with contextlib.closing(sqlite3.connect(self.database, timeout=60)) as db, db:
            return db.execute(statement).fetchall()

    def reset(self):
        with (
            contextlib.closing(sqlite3.connect(_HOME / "template" / "ledger.sqlite")) as template,
            contextlib.closing(sqlite3.connect(self.database, timeout=60)) as db,
        ):
            template.backup(db)


@contextlib.contextmanager
def tryton(folder):
    if not (_HOME / "stamp").exists():
        absent("Tryton is absent; run .ci/tryton")
    shutil.copytree(_HOME / "template", folder, dirs_exist_ok=True)
    port = free_port()
    settings = {"TRYTOND_DATABASE__PATH": str(folder), "TRYTOND_WEB__LISTEN": f"127.0.0.1:{port}"}
    command = [_HOME / "venv" / "bin" / "trytond", "--database", "ledger"]
    with (folder / "log").open("w") as log, subprocess.Popen(command, env=settings, stdout=log, stderr=log) as server:
        try:
            deadline = time.monotonic() + _START_SECONDS
            while True:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                assert server.poll() is None and time.monotonic() < deadline, "trytond did not start"
                time.sleep(0.1)
            yield Tryton(port, (_HOME / "key").read_text().strip(), folder / "ledger.sqlite")
        finally:
            server.kill()
