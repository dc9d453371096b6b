"""The largest inputs that polywer accepts. Sizes are in bytes, after decompression."""

MIB = 1 << 20

FILE = 16_384 * MIB  # a file that is read a line at a time
WHOLE = 512 * MIB  # a file that has to be in memory all at once
LINE = 64 * MIB
BLANK_LINES = 2_000_000  # in stretches of the file that hold next to nothing else
FILES_IN_FOLDER = 1_000_000


def describe(size: int) -> str:
    return f"{size // (1024 * MIB)} GiB" if size >= 1024 * MIB else f"{size // MIB} MiB"
