"""Seeing small grey images of symbols, such as handwritten digits. Needs the `torch` extra."""

import math
import warnings

import torch
from sklearn.cluster import spectral_clustering
from sklearn.neighbors import kneighbors_graph
from torch import Tensor, nn
from torch.nn import functional

_SIDE, _DIRECTIONS, _WINDOWS = 28, 12, 7


def _warp(images: Tensor, maps: Tensor) -> Tensor:
    grid = functional.affine_grid(maps, [len(images), 1, _SIDE, _SIDE], align_corners=False)
    return functional.grid_sample(images[:, None], grid, align_corners=False)[:, 0]


def jitter(images: Tensor) -> Tensor:
    """Each under a slight affine map of its own."""
    return _warp(images, torch.eye(2, 3) + 0.09 * torch.randn(len(images), 2, 3))


def _upright(images: Tensor) -> Tensor:
    """Centred, and sheared so that the ink's two coordinates are uncorrelated."""
    ink = images / images.sum(dim=(1, 2), keepdim=True).clamp(min=1e-9)
    y, x = ((2 * torch.arange(side) + 1) / side - 1 for side in images.shape[1:])
    centre_x, centre_y = ink.sum(1) @ x, ink.sum(2) @ y
    height = ink.sum(2) @ y**2 - centre_y**2
    slant = (ink @ x @ y - centre_x * centre_y) / height.clamp(min=1e-3)
    one = torch.ones_like(slant)
    return _warp(
        images, torch.stack([one, slant, centre_x, 0 * one, one, centre_y], 1).view(-1, 2, 3)
    )


class Strokes(nn.Module):
    """How much edge an image has in each direction and region. Ink is high, and paper is 0."""

    size = _DIRECTIONS * _WINDOWS**2

    @torch.no_grad()
    def forward(self, images: Tensor) -> Tensor:
        down, right = torch.gradient(_upright(images.float()), dim=(1, 2))
        turn = torch.atan2(down, right)[:, None] * (_DIRECTIONS / (2 * math.pi)) % _DIRECTIONS
        length, below = torch.hypot(down, right)[:, None], turn.long()
        edges = torch.zeros(len(images), _DIRECTIONS, _SIDE, _SIDE)
        edges.scatter_(1, below % _DIRECTIONS, length * (1 - turn.frac()))
        edges.scatter_(1, (below + 1) % _DIRECTIONS, length * turn.frac())
        centres = (torch.arange(_WINDOWS) + 0.5) * _SIDE / _WINDOWS - 0.5
        windows = torch.exp(-((torch.arange(_SIDE)[:, None] - centres) ** 2) / 8)
        pooled = (edges @ windows).transpose(2, 3) @ windows
        return functional.normalize(pooled.flatten(1).sqrt())


def make_reader(symbols: int) -> nn.Module:
    """An untrained network from images to a score per symbol."""
    return nn.Sequential(
        Strokes(),
        nn.LayerNorm(Strokes.size),
        nn.Linear(Strokes.size, 512),
        nn.GELU(),
        nn.Linear(512, symbols),
    )


def cluster(images: Tensor, symbols: int, seed: int = 1) -> Tensor:
    """A class for each image, without labels: by the spectrum of the neighbour graph."""
    strokes = torch.cat([Strokes()(part) for part in images.split(256)]).numpy()
    graph = kneighbors_graph(strokes, 5)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Graph is not fully connected")  # All the better.
        classes = spectral_clustering(
            graph + graph.T, n_clusters=symbols, assign_labels="cluster_qr", random_state=seed
        )
    return torch.from_numpy(classes).long()
