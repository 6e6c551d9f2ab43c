"""Follows deploy/Dockerfile with no container engine, and tries the result as a pod would run it. Needs root on Linux.

debootstrap --variant=minbase --include=python3-venv,python-is-python3,ca-certificates bookworm base
python -m benchmarks.image base new-folder [--ca ca.pem]
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from string import Template

from benchmarks import CHECKOUT

DOCKERFILE = CHECKOUT / "deploy/Dockerfile"
_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# What a build needs to find its way out, as an engine would hand it over.
_FOR_BUILDS = re.compile(r"(?i)(https?|no)_proxy|pip_(index_url|default_timeout)|hf_(endpoint|hub_\w+_timeout)")
_SERVED = """{serve} 2>/state/log & bot=$!
for try in $(seq 120); do {health} 2>/dev/null && ready=1 && break; sleep 1; kill -0 $bot || break; done
kill -TERM $bot; wait $bot && [ "$ready" ] || {{ cat /state/log; exit 1; }}"""
_READ = """import asyncio, pathlib, sys
from sayso.tools import ocr
print(*(line.text for line in asyncio.run(ocr.read(pathlib.Path(sys.argv[1])))))"""


def instructions() -> Iterator[tuple[str, str]]:
    for line in re.sub(r"(?m)^#.*\n", "", DOCKERFILE.read_text()).replace("\\\n", "").splitlines():
        if line:
            word, _, rest = line.partition(" ")
            yield word, rest


def is_sent(path: PurePosixPath) -> bool:
    """Whether .dockerignore lets a file into the build. The last rule that matches it, or a folder above it, counts."""
    sent = True
    for rule in re.findall(r"(?m)^[^#\n]+", (CHECKOUT / ".dockerignore").read_text()):
        pattern = rule.lstrip("!")
        pattern = pattern.removeprefix("**/") if pattern.startswith("**/") else f"/{pattern}"
        if any(("/" / each).match(pattern) for each in (path, *path.parents[:-1])):
            sent = rule.startswith("!")
    return sent


@dataclass
class Stage:
    root: Path
    variables: dict[str, str] = field(default_factory=lambda: {"PATH": _PATH, "LANG": "C.UTF-8"})
    settings: dict[str, str] = field(default_factory=lambda: {"USER": "0:0", "WORKDIR": "/"})

    def run(self, script: str, *mounts: str, online: bool, more: dict[str, str], stdin: str = "") -> str:
        """Each of `mounts` is a line of shell, run in the root."""
        pairs = [f"{name}={value}" for name, value in (more | self.variables).items()]
        inside = ["chroot", f"--userspec={self.settings['USER']}", ".", "env", "-iC", self.settings["WORKDIR"], *pairs]
        steps = [
            *([] if online else ["ip link set lo up"]),
            f"mount --bind {shlex.quote(str(self.root))} {shlex.quote(str(self.root))}",
            f"cd {shlex.quote(str(self.root))}",
            "mount -t proc proc proc",
            *mounts,
            shlex.join(["exec", *inside, "sh", "-c", script]),
        ]
        command = ["unshare", "--mount", *([] if online else ["--net"]), "sh", "-ec", "\n".join(steps)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=1800)
        if done.returncode:
            raise SystemExit(f"{script}\nfailed:\n{done.stdout}{done.stderr}")
        return done.stdout


def build(base: Path, folder: Path, ca: Path | None) -> Stage:
    stages: dict[str, Stage] = {}
    arguments = {name: value for name, value in os.environ.items() if _FOR_BUILDS.fullmatch(name)}
    for word, rest in instructions():
        if word == "ARG":
            arguments.update([rest.partition("=")[::2]])
        elif word == "FROM":
            name = rest.partition(" AS ")[2] or "image"
            stage = stages[name] = Stage(folder / name)
            subprocess.run(["cp", "-a", base, stage.root], check=True)
            for file in ("etc/hosts", "etc/resolv.conf"):
                shutil.copyfile(f"/{file}", stage.root / file)
        elif word == "COPY" and (copy := re.fullmatch(r"--from=(\w+) /(\S+) /(\S+)", rest)):
            subprocess.run(["cp", "-a", stages[copy[1]].root / copy[2], stage.root / copy[3]], check=True)
        elif word == "COPY" and rest.startswith(". /"):
            for each in CHECKOUT.rglob("*"):
                if is_sent(PurePosixPath(path := each.relative_to(CHECKOUT))) and each.is_file():
                    (target := stage.root / rest[3:] / path).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(each, target)
        elif word == "RUN":
            script, mounts = re.sub(r"^--\S+", "", rest), ["mount -t tmpfs none run", "mkdir run/secrets"]
            if ca and rest.startswith("--mount=type=secret,id=ca"):
                mounts.append(f"cp {shlex.quote(str(ca))} run/secrets/ca")
            stage.run(script, *mounts, online=not rest.startswith("--network=none"), more=arguments)
        elif word == "ENV":
            stage.variables.update(
                pair.partition("=")[::2] for pair in Template(rest).substitute(stage.variables).split()
            )
        elif word in ("USER", "WORKDIR", "VOLUME", "EXPOSE", "HEALTHCHECK", "ENTRYPOINT", "CMD"):
            stage.settings[word] = rest
        else:
            raise SystemExit(f"This cannot follow `{word} {rest}`.")
    return stage


def trial(image: Stage, folder: Path) -> Iterator[str]:
    def run(script: str, stdin: str = "", workspace: str = "ro") -> str:
        mounts = ["mount -o remount,bind,ro .", "mount -t tmpfs none tmp", "mount --bind ../state state"]
        mounts.append(f"mount --bind -o {workspace} ../workspace workspace")
        return image.run(script, *mounts, online=False, more={}, stdin=stdin).strip()

    def command(*words: str) -> str:
        return shlex.join(each for word in words for each in json.loads(image.settings[word].split("CMD ")[-1]))

    for name in ("state", "workspace"):
        subprocess.run(["cp", "-a", image.root / "state", folder / name], check=True)
    run("sayso init .", workspace="rw")
    with (folder / "workspace/sayso.yaml").open("a") as settings:
        settings.write("encoder: Xenova/all-MiniLM-L6-v2\n")
    run('[ "$(id -u)" != 0 ] && ! touch /opt/sayso/x && ! touch /workspace/x && ! touch /var/tmp/x')
    yield f"It runs as {run('id -un')}, with no network and a read-only root and workspace."
    run(_SERVED.format(serve=command("ENTRYPOINT", "CMD"), health=command("HEALTHCHECK")))
    yield "Its command serves, its health check passes, and SIGTERM ends it cleanly."
    yield next(line for line in run("sayso doctor --state /state").splitlines() if line.startswith("✓ encoder"))
    asked = json.dumps({"user": "technician", "text": "#A327又报警了"})
    messages = json.loads(run("sayso chat --jsonl --state /state/trial", f"{asked}\n"))["messages"]
    chart = next(file for message in messages for file in message["files"])
    words = run(shlex.join(["python", "-c", _READ, chart]))
    if "主轴温度" not in words:
        raise SystemExit(f"The chart shows no Chinese: {words}")
    yield f"Its OCR reads 主轴温度 in the chart that it drew: {folder}{chart}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("base", type=Path, help="a Debian 12 root with Python 3.11, in place of the base image")
    parser.add_argument("folder", type=Path, help="a new folder to build in")
    parser.add_argument("--ca", type=Path, help="the build's secret `ca`")
    given, began = parser.parse_args(), time.monotonic()
    (folder := given.folder.resolve()).mkdir()
    image = build(given.base, folder, given.ca and given.ca.resolve())
    sizes = subprocess.check_output(["du", "-sm", "build/bundle", "image/opt/sayso"], cwd=folder, text=True).split()
    print(f"Built in {time.monotonic() - began:.0f} s. The bundle has {sizes[0]} MB, and the install {sizes[2]} MB.")
    for line in trial(image, folder):
        print(line, flush=True)


if __name__ == "__main__":
    main()
