"""Learns the parity of long strings from their last bit alone, with a chain of one small layer."""

import argparse
import time

import torch
from tiltsat.satnet import SATNet
from torch import Tensor

PAIRS = torch.tensor([[0.0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]])
GIVEN = torch.tensor([True, True, False])


def chain(layer: SATNet, strings: Tensor) -> Tensor:
    """Results on the way are rounded. So only the last copy gets a gradient, and all copies see
    one of four inputs, which a single call covers."""
    outputs: Tensor = layer(PAIRS, GIVEN)[:, 2]
    rounded, state = outputs.detach().round().long(), strings[:, 0]
    for bit in strings.T[1:-1]:
        state = rounded[2 * state + bit]
    return outputs[2 * state + strings[:, -1]]


@torch.no_grad()
def accuracy(layer: SATNet, strings: Tensor) -> float:
    """Here each copy runs by itself, from its own random start."""
    rows = torch.zeros(len(strings), 3)
    rows[:, 0] = strings[:, 0]
    for bit in strings.T[1:]:
        rows[:, 1] = bit
        rows[:, 0] = layer(rows, GIVEN)[:, 2].round()
    return float((rows[:, 0] == strings.sum(dim=1) % 2).float().mean())


def train(strings: Tensor) -> SATNet:
    """Each random start gets one epoch, until one gets training strings right."""
    for attempt in range(1, 1001):
        layer = SATNet(3, m=4, aux=4, rank=8, tolerance=1e-4, damping=0.1)
        optimizer = torch.optim.Adam(layer.parameters(), lr=0.1)
        for batch in strings[torch.randperm(len(strings))].split(100):
            labels = batch.sum(dim=1).float() % 2
            loss = torch.nn.functional.binary_cross_entropy(chain(layer, batch), labels)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        right = accuracy(layer, strings[:1000])
        print(f"start {attempt}: loss {loss.item():.3f}, {right:.3f} of 1,000 right", flush=True)
        if right == 1:
            break
    return layer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    training, test = torch.randint(2, (10_000, options.length)).split(9000)
    start = time.perf_counter()
    layer = train(training)
    print(f"learned in {time.perf_counter() - start:.1f} s")
    print(f"strings: {accuracy(layer, test):.3f}")


if __name__ == "__main__":
    main()
