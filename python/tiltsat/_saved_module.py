"""What our PyTorch modules share."""

from typing import Any, Self

import torch

from tiltsat import _storage


class SavedModule(torch.nn.Module):
    """A module that its constructor's arguments and its tensors describe in full."""

    def _arguments(self) -> dict[str, Any]:
        raise NotImplementedError

    @classmethod
    def _kind(cls) -> str:
        """Users' subclasses save as ours do."""
        return next(c.__name__ for c in cls.__mro__ if SavedModule in c.__bases__)

    def save(self, path: _storage.FilePath) -> None:
        arrays = {name: tensor.numpy(force=True) for name, tensor in self.state_dict().items()}
        _storage.save(path, self._kind(), self._arguments(), arrays)

    @classmethod
    def load(cls, path: _storage.FilePath) -> Self:
        arguments, arrays = _storage.load(path, cls._kind())
        module = cls(**arguments)
        module.load_state_dict({k: torch.from_numpy(v) for k, v in arrays.items()}, assign=True)
        return module
