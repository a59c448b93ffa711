"""Saved models: NumPy archives with a kind and a version, and no pickles."""

import json
import os
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from tiltsat._core import InputError

_VERSION = 1

FilePath = str | os.PathLike[str]
Arrays = Mapping[str, npt.NDArray[Any]]


def save(path: FilePath, kind: str, settings: Mapping[str, Any], arrays: Arrays) -> None:
    """A failure leaves an existing file as it was."""
    header = {"kind": kind, "version": _VERSION, "settings": settings}
    text = json.dumps(header, default=lambda value: value.tolist())
    target = Path(path).resolve()
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "draft.npz")
        np.savez(draft, **{"header": np.frombuffer(text.encode(), np.uint8), **arrays})  # type: ignore[arg-type]
        draft.replace(target)


def load(path: FilePath, kind: str) -> tuple[dict[str, Any], Arrays]:
    try:
        with open(path, "rb") as file:
            arrays = dict(np.lib.npyio.NpzFile(file))
        header = json.loads(arrays.pop("header").tobytes())
        version, found = header["version"], header["kind"]
    except (KeyError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: this is not a saved model, or it is damaged") from error
    if version > _VERSION:
        raise InputError(f"{path}: this model was saved by a newer tiltsat")
    if found != kind:
        raise InputError(f"{path}: this is a saved {found}, not a {kind}")
    return header["settings"], arrays
