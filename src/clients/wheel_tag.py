"""Reads from a program's own headers which systems can run it."""

import struct

ELF, MACH_O = b"\x7fELF\x02\x01", b"\xcf\xfa\xed\xfe"
PT_INTERP, LC_LOAD_DYLIB, LC_BUILD_VERSION = 3, 0x0C, 0x32


class Unportable(Exception):
    """The program would not start on another machine."""


def linux_tag(program: bytes, processor: str) -> str:
    start, size, count = struct.unpack_from("<Q14xHH", program, 32)
    for at in range(start, start + size * count, size):
        if struct.unpack_from("<I", program, at)[0] == PT_INTERP:
            raise Unportable("the program needs shared libraries. Build it with BABELCI_STATIC=ON")
    return f"manylinux_2_17_{processor}.musllinux_1_1_{processor}"


def macos_tag(program: bytes, processor: str) -> str:
    oldest, at = 0, 32
    for _ in range(struct.unpack_from("<I", program, 16)[0]):
        command, size, first, second = struct.unpack_from("<4I", program, at)
        if command == LC_BUILD_VERSION:
            # pip knows only whole versions, so 13.3 has to ask for 14.
            oldest = (second >> 16) + (second & 0xFFFF != 0)
        if command == LC_LOAD_DYLIB:
            library = program[at + first:at + size].partition(b"\0")[0].decode()
            if not library.startswith(("/usr/lib/", "/System/")):
                raise Unportable(f"the program needs {library}. Install that library as an archive")
        at += size
    if oldest == 0:
        raise Unportable("the program does not say which macOS it needs")
    return f"macosx_{oldest}_0_{processor}"


def wheel_tag(program: bytes, processor: str) -> str:
    if program.startswith(ELF):
        return linux_tag(program, processor)
    if program.startswith(MACH_O):
        return macos_tag(program, processor)
    raise Unportable("the program is neither for 64-bit Linux nor for one processor of macOS")
