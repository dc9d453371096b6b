"""Compiles every Cython module. Everything else is in pyproject.toml."""

import sys

from Cython.Build import cythonize
from setuptools import Extension, setup

# Some Pythons build extensions with -O2, at which GCC leaves the aligner's loops unvectorized.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0"]
SOURCES = ["polywer/**/*.pyx", "plugins/**/*.pyx"]

setup(
    ext_modules=cythonize(
        [Extension("*", [pattern], extra_compile_args=FLAGS) for pattern in SOURCES],
        include_path=[".", "plugins"],
        build_dir="build/cython",
        language_level=3,
    ),
    options={"build_ext": {"parallel": True}},
)
