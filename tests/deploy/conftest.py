import shutil
import subprocess

import pytest

from tests.standins.machine import absent


def program(*spellings):
    for words in map(str.split, spellings):
        if shutil.which(words[0]) and subprocess.run([*words, "--help"], capture_output=True).returncode == 0:
            return words
    return absent(f"{spellings[0]} is not installed")


@pytest.fixture(scope="session")
def compose():
    return program("docker-compose", "docker compose")


@pytest.fixture(scope="session")
def kubectl():
    return program("kubectl")
