"""A real PostgreSQL server on loopback, in a folder of its own."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import trustme

from tests.standins.machine import absent, free_port


def _programs():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if found is None:
        absent("PostgreSQL's initdb is not installed")
    return Path(found).resolve().parent


@contextlib.contextmanager
def postgresql(synced: bool = False, certificate: trustme.LeafCert | None = None) -> Iterator[str]:
    """Gives its URL. With a certificate it offers TLS."""
    programs = _programs()
    # The server refuses to run as root, and nobody else may enter pytest's own temporary folders.
    # /tmp is often in memory, where a sync costs nothing.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="sayso-postgresql-", dir="/var/tmp" if synced else None) as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL, timeout=60)

        port = free_port()
        run("initdb", "--auth=trust", "--username=bot", "--encoding=UTF8", "--locale=C", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync={synced} -c TimeZone=America/Chicago"
        if certificate:
            certificate.private_key_and_cert_chain_pem.write_to_path(pem := Path(folder, "server.pem"))
            pem.chmod(0o600)
            shutil.chown(pem, user or os.geteuid())
            options += f" -c ssl=on -c ssl_cert_file={pem} -c ssl_key_file={pem}"
        run("pg_ctl", "start", "--wait", "--log=log", "--options", options)
        try:
            yield f"postgresql://bot@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")
