"""Hashing a large artifact."""

import os
from collections.abc import Iterator

from measuring import Figure, compare, peak_bytes, seconds


def figures(binary: str) -> Iterator[Figure]:
    seconds([binary, "init", "--task", "bench"])
    block = os.urandom(1_000_000)
    peaks = []
    for megabytes in (10, 1000):
        with open("artifact", "wb") as artifact:
            artifact.writelines([block] * megabytes)
            os.fsync(artifact.fileno())
        seconds([binary, "add", "file", "artifact"])
        peaks.append(peak_bytes([binary, "attest"]))
    yield compare("attest of 1 GB / openssl dgst -sha256", [binary, "attest"],
                  ["openssl", "dgst", "-sha256", "artifact"], 1.2)
    yield Figure("its memory, 1 GB / 10 MB", peaks[1] / peaks[0], 1.1, f"{peaks[1] / 1e6:.1f} MB")
