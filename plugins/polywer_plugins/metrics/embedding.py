"""Sentence embeddings from a sentence-transformers model, given by its name or its folder."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Sequence
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from polywer.plugin import SettingsError

# Settings, vocabularies and weights. Code and pickles are never fetched.
_FETCHED = ("*.json", "*.txt", "*.model", "*.safetensors")
_OTHER_RUNTIMES = ("onnx", "openvino")
# A folder of the user's own may hold its weights in PyTorch's older format.
_READ = (*_FETCHED, "*.bin")


def folder_of(model: str) -> Path:
    """A folder as it is, or the cached copy of a model on Hugging Face, fetched if need be."""
    if find_spec("sentence_transformers") is None:
        raise SettingsError(
            "semantic needs sentence-transformers. "
            "In polywer's checkout, run: pip install '.[semantic]'"
        )
    folder = Path(model).expanduser()
    if not folder.is_dir():
        # A name on Hugging Face is OWNER/NAME.
        if folder.is_absolute() or model.startswith(".") or model.count("/") != 1:
            raise SettingsError(
                f"semantic.model: there is no folder {model!r}. Give a model's folder, or its "
                "whole name on Hugging Face, such as sentence-transformers/all-MiniLM-L6-v2."
            )
        folder = _fetched(model)
    if not any((folder / name).is_file() for name in ("modules.json", "config.json")):
        raise SettingsError(f"semantic.model: {model} has no modules.json, so it holds no model.")
    return folder


@cache
def _fetched(name: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import LocalEntryNotFoundError

    wanted: dict[str, Any] = {
        "allow_patterns": list(_FETCHED),
        "ignore_patterns": [f"{folder}/*" for folder in _OTHER_RUNTIMES],
    }
    try:
        try:
            return Path(snapshot_download(name, local_files_only=True, **wanted))
        except LocalEntryNotFoundError:
            return Path(snapshot_download(name, **wanted))
    except (OSError, ValueError) as error:
        raise SettingsError(
            f"semantic.model: {name!r} is no folder, and cannot be fetched from Hugging Face "
            f"({_first_line(error)}). Check the name and the connection, or give a folder with "
            "--set semantic.model=FOLDER."
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def digest_of(model: str) -> str:
    """The SHA-256 of the names and contents of the files that decide a model's embeddings."""
    folder = folder_of(model)
    names = {path.relative_to(folder) for pattern in _READ for path in folder.rglob(pattern)}
    digest = hashlib.sha256()
    for name in sorted(names, key=Path.as_posix):
        if _is_read(name, names):
            path = (folder / name).resolve()
            digest.update(f"{name.as_posix()}\0{_file_digest(path, *_version(path))}\0".encode())
    return digest.hexdigest()


def _is_read(name: Path, names: Collection[Path]) -> bool:
    """Copies of one model differ in the files that go unread, so the digest leaves those out."""
    if name.parts[0] in _OTHER_RUNTIMES or name.parts[0].startswith("."):
        return False
    if name.suffix == ".bin":
        return name.with_name("model.safetensors") not in names
    if name.suffix in (".model", ".txt") or name.name == "vocab.json":
        return name.with_name("tokenizer.json") not in names
    return name.name != "data_config.json"


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


@lru_cache(maxsize=256)
def _file_digest(path: Path, *_version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@lru_cache(maxsize=1)
def _loaded(model: str, _digest: str) -> Any:
    """One copy serves the scorers of every locale."""
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    had_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        return SentenceTransformer(
            os.fspath(folder_of(model)), trust_remote_code=False, local_files_only=True
        )
    except Exception as error:
        raise SettingsError(
            f"semantic.model: cannot load {model} ({_first_line(error)}). Give a "
            "sentence-transformers model with safetensors weights and no code of its own."
        ) from error
    finally:
        if had_bars:
            logging.enable_progress_bar()


class Embedder:
    """A model, which is loaded when it is first needed."""

    def __init__(self, model: str) -> None:
        self._name = model

    @cached_property
    def _model(self) -> Any:
        return _loaded(self._name, digest_of(self._name))

    def fits(self, text: str) -> bool:
        """Whether the model would read all of a text."""
        model = self._model
        # A model of static embeddings reads any length.
        if not model.max_seq_length or model.max_seq_length == float("inf"):
            return True
        prompt = model.prompts.get(model.default_prompt_name, "")
        return bool(len(model.tokenizer(prompt + text, verbose=False)[0]) <= model.max_seq_length)

    def distances(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The cosine distance within each pair of texts."""
        import numpy as np

        parts = {text: self._parts(text) for pair in pairs for text in pair}
        texts = list(dict.fromkeys(part for own in parts.values() for part in own))
        vectors = dict(zip(texts, self._model.encode(texts, show_progress_bar=False), strict=True))

        def direction(text: str) -> Any:
            vector = np.sum([vectors[part] for part in parts[text]], axis=0, dtype=float)
            return vector / (np.linalg.norm(vector) or 1)

        return [1 - float(direction(one) @ direction(other)) for one, other in pairs]

    def _parts(self, text: str) -> list[str]:
        """A single word may be too long for the model. Its parts' embeddings are then added."""
        if len(text) < 2 or self.fits(text):
            return [text]
        half = len(text) // 2
        return self._parts(text[:half]) + self._parts(text[half:])
