"""Compiles every Cython module. Everything else is in pyproject.toml."""

from Cython.Build import cythonize
from setuptools import setup

setup(ext_modules=cythonize("polywer/**/*.pyx", build_dir="build/cython", language_level=3))
