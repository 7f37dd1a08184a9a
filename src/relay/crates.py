"""`:dep` on a crate that labcore does not use.

A cell's cargo is offline, and sees only labcore's crates. So any other is fetched here, and patched
in beside them. labcore keeps its warm build, unless the newcomer asks more of a crate that they share.
"""

import asyncio
import json
import re
import subprocess
import tomllib
from pathlib import Path

PATCHES = "\n[patch.crates-io]\n"
NO_NETWORK = re.compile(r"resolve|connect|network|timed? ?out|SSL|proxy", re.IGNORECASE)


class NotFetched(Exception):
    pass


class Crates:
    def __init__(self, own: Path, builds: Path) -> None:
        self.own, self.settings = own, builds / ".cargo" / "config.toml"
        # Not below the build folder, whose settings would hide the registry.
        self.package = builds.with_name(f"{builds.name}-crates")
        self.fetched: list[str] = []

    async def fetch(self, crates: dict[str, str]) -> None:
        """`crates` are `:dep` lines, by name."""
        wanted = [entry(line) for name, line in sorted(crates.items()) if name != "labcore"]
        wanted = [line for line in wanted if line]
        if set(wanted) <= set(self.fetched):
            return
        self.package.mkdir(exist_ok=True)
        heading = '[package]\nname = "cell"\nedition = "2024"\nrust-version = "1.100"\n'
        heading += '[lib]\npath = "lib.rs"\n[workspace]\n[dependencies]\n'
        (self.package / "Cargo.toml").write_text(heading + "\n".join(wanted))
        # What was fetched on an earlier day needs no network.
        if await self.vendor("--offline") and (complaint := await self.vendor()):
            cause = "This crate could not be fetched. Check its name and its version."
            if NO_NETWORK.search(complaint):
                cause = (
                    "This crate has to be downloaded, and there is no network. Connect, and run "
                    "this cell again. The course itself needs only labcore."
                )
            raise NotFetched(f"{cause}\n\n{complaint}")
        patches = ""
        for number, folder in enumerate(sorted(self.package.glob("vendor/*-*"))):
            ours = self.own / folder.name / "src" / "lib.rs"
            # Set-up empties those of labcore's crates that this system never uses.
            if not ours.exists() or ours.stat().st_size == 0:
                name = tomllib.loads((folder / "Cargo.toml").read_text())["package"]["name"]
                path = json.dumps(str(folder), ensure_ascii=False)
                patches += f'p{number} = {{ package = "{name}", path = {path} }}\n'
        self.settings.write_text(self.settings.read_text().split(PATCHES)[0] + PATCHES + patches)
        self.fetched = wanted

    async def vendor(self, *flags: str) -> str:
        """What cargo complains of, if it fails."""
        command = ["cargo", "vendor", "--quiet", "--versioned-dirs", "--respect-source-config"]
        command += ["--config=net.retry=1", "--config=http.timeout=20", *flags]
        done = await asyncio.to_thread(
            subprocess.run, command, cwd=self.package, capture_output=True, check=False
        )
        return done.stderr.decode(errors="replace") if done.returncode else ""


def entry(line: str) -> str:
    """A `:dep` line, as Cargo.toml would have it. Nothing for a bare path, which evcxr handles."""
    name, _, source = (part.strip() for part in line.removeprefix(":dep").partition("="))
    if not re.fullmatch(r"[\w-]+", name):
        return ""

    def whole_path(match: re.Match[str]) -> str:
        return f"path = {json.dumps(str(Path(match[1]).absolute()), ensure_ascii=False)}"

    source = re.sub(r'path *= *"([^"]*)"', whole_path, source) or '"*"'
    return f"{name} = {source}"
