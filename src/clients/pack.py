"""Makes the npm packages and the wheel from an archive that CPack wrote, and puts them beside it.

Usage: pack.py babelci-VERSION-SYSTEM-PROCESSOR.tar.gz
"""

import base64
import gzip
import hashlib
import io
import json
import re
import sys
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from wheel_tag import Unportable, wheel_tag

HERE = Path(__file__).resolve().parent
MANIFEST = json.loads((HERE / "npm/package.json").read_text())
NPM_PROCESSORS = {"x86_64": "x64", "aarch64": "arm64", "arm64": "arm64"}
NPM_PLATFORMS = ("darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64")
# With one date, the same build gives the same bytes. A zip file knows none before 1980.
DATE, DATE_SECONDS = (2000, 1, 1, 0, 0, 0), 946684800

Files = dict[str, bytes]


@dataclass(frozen=True)
class Build:
    version: str
    system: str
    processor: str
    files: Files

    @property
    def licences(self) -> Files:
        return {name: self.files[f"share/doc/babelci/{name}"] for name in ("LICENSE", "NOTICES")}


def read_build(archive: Path) -> Build:
    named = re.fullmatch(r"babelci-([\d.]+)-(linux|darwin)-(\w+)\.tar\.gz", archive.name)
    if named is None or named[3] not in NPM_PROCESSORS:
        raise Unportable("it is not an archive for Linux or macOS, on x86-64 or Arm")
    files = {}
    with tarfile.open(archive) as tar:
        # Neither npm nor pip installs links.
        for member in filter(tarfile.TarInfo.isfile, tar):
            if stream := tar.extractfile(member):
                files[member.name.partition("/")[2]] = stream.read()
    return Build(named[1], named[2], named[3], files)


def mode_of(name: str) -> int:
    return 0o755 if Path(name).parent.name in ("bin", "scripts") else 0o644


def sources(folder: Path, *patterns: str) -> Files:
    return {str(path.relative_to(folder)): path.read_bytes()
            for pattern in patterns for path in sorted(folder.glob(pattern))}


def npm_package(manifest: dict[str, object], files: Files) -> Files:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        described = (json.dumps(manifest, indent=2) + "\n").encode()
        for name, content in {"package.json": described, **files}.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size, member.mode, member.mtime = len(content), mode_of(name), DATE_SECONDS
            tar.addfile(member, io.BytesIO(content))
    return {f"{manifest['name']}-{manifest['version']}.tgz":
            gzip.compress(packed.getvalue(), mtime=0)}


def npm_packages(build: Build) -> Files:
    """The first is the same on every system. npm picks the second by its `os` and `cpu`."""
    launcher = (HERE / "npm/launcher.sh").read_bytes()
    common = npm_package(
        {**MANIFEST, "version": build.version,
         "optionalDependencies": {f"babelci-{name}": build.version for name in NPM_PLATFORMS}},
        {**sources(HERE / "npm", "*.cjs", "*.d.ts"), "LICENSE": build.licences["LICENSE"],
         **dict.fromkeys(MANIFEST["bin"].values(), launcher)})
    processor = NPM_PROCESSORS[build.processor]
    native = npm_package(
        {"name": f"babelci-{build.system}-{processor}", "version": build.version,
         "description": f"The program of babelci, for {build.system} on {processor}",
         "license": "SEE LICENSE IN NOTICES", "os": [build.system], "cpu": [processor],
         "preferUnplugged": True},
        {**build.files, **build.licences})
    return {**common, **native}


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def wheel(build: Build) -> Files:
    """The command `babelci` is the native program itself, so that no hook waits for Python."""
    stem = f"babelci-{build.version}"
    tag = wheel_tag(build.files["bin/babelci"], build.processor)
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: babelci\nVersion: {build.version}\n"
                    f"Summary: {MANIFEST['description']}\nLicense: {MANIFEST['license']}\n"
                    "Requires-Python: >=3.9\n",
        "WHEEL": "Wheel-Version: 1.0\nGenerator: babelci\nRoot-Is-Purelib: false\n"
                 + "".join(f"Tag: py3-none-{one}\n" for one in tag.split(".")),
        "entry_points.txt": "[console_scripts]\nbabel-verify = babelci.__main__:babel_verify\n"}
    files = sources(HERE / "python", "babelci/*.py", "babelci/py.typed")
    for name, content in build.files.items():
        place = "scripts/babelci" if name == "bin/babelci" else f"data/{name}"
        files[f"{stem}.data/{place}"] = content
    files |= {f"{stem}.dist-info/{name}": content for name, content in build.licences.items()}
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()}
    record = f"{stem}.dist-info/RECORD"
    files[record] = ("".join(map(record_line, files, files.values())) + f"{record},,\n").encode()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name, DATE)
            member.external_attr = (0o100000 | mode_of(name)) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return {f"{stem}-py3-none-{tag}.whl": packed.getvalue()}


def main(archive: Path) -> None:
    try:
        build = read_build(archive)
        packages = {**wheel(build), **npm_packages(build)}
    except (Unportable, OSError) as error:
        sys.exit(f"{archive}: no npm package or wheel is made, because {error}.")
    for name, content in packages.items():
        archive.with_name(name).write_bytes(content)
        archive.with_name(f"{name}.sha256").write_text(
            f"{hashlib.sha256(content).hexdigest()}  {name}\n")
        print(f"Wrote {archive.with_name(name)}.")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
