"""The SATNet layer beside a direct implementation of the published algorithm."""

import ctypes
import math
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import torch
from interfaces import seconds
from measure import Setup, print_row, start_table
from tiltsat.satnet import SATNet
from torch import Tensor

N, AUX, M, RANK, BATCH, SWEEPS = 729, 300, 600, 32, 40, 40
BUILDS = {"-O3": "-O3", "vectorised for this CPU": "-O3 -march=native -ffast-math"}


def direct(library: ctypes.CDLL, clauses: Tensor, z: Tensor, given: Tensor) -> Tensor:
    """Returns the outputs, after it has computed the gradient of their sum."""
    known = torch.nn.functional.pad(given, (1, AUX))
    known[:, 0] = True
    vectors = torch.nn.functional.normalize(torch.randn(BATCH, len(clauses), RANK), dim=2)
    vectors[known] = 0
    vectors[:, 0, 0] = 1
    vectors[:, 1 : N + 1, 0][given] = 2 * z[given] - 1
    slopes, duals = torch.ones(BATCH, len(clauses)), torch.zeros_like(vectors)

    def example(i: int) -> None:
        arrays = (clauses, known[i], slopes[i], vectors[i], duals[i])
        sizes = map(ctypes.c_size_t, (len(clauses), M, RANK))
        library.both_passes(*sizes, SWEEPS, *(ctypes.c_void_p(a.data_ptr()) for a in arrays))

    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        list(pool.map(example, range(BATCH)))
    for left, right in ((duals, vectors), (vectors, duals)):
        torch.einsum("bik,bkm->im", left, right.mT @ clauses)
    return torch.arccos(-vectors[:, 1 : N + 1, 0].clamp(-1, 1)) / math.pi


def speed(setup: Setup) -> None:
    torch.manual_seed(setup.seed)
    layer = SATNet(N, M, AUX, rank=RANK, sweeps=SWEEPS, tolerance=0, overshoot=0)
    given = (torch.rand(BATCH, N // 9) < 0.44).repeat_interleave(9, dim=1)
    z = (torch.rand(BATCH, N) < 1 / 9).float()
    ours = seconds(lambda: layer(z, given).sum().backward(), 5)

    columns = ["Direct build", "Direct, s", "tiltsat, s", "Ratio", "Mean difference of outputs"]
    start_table(f"SATNet, forward and backward, {torch.get_num_threads()} threads", columns)
    source = Path(__file__).with_name("direct_satnet.cpp")
    for number, (title, flags) in enumerate(BUILDS.items()):
        path = setup.scratch / f"direct{number}.so"
        command = ["c++", "-std=c++23", "-shared", "-fPIC", *flags.split(), "-o", path, source]
        subprocess.run([str(word) for word in command], check=True)
        call = partial(direct, ctypes.CDLL(str(path)), layer.clauses.detach(), z, given)
        difference = float((call() - layer(z, given).detach())[~given].abs().mean())
        theirs = seconds(call, 1)
        print_row([title, theirs, ours, theirs / ours, difference])
