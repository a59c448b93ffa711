"""A small network learns digits from a few labels, then also from the sums of unlabelled pairs.

The images are the 8x8 handwritten digits that come with scikit-learn (UCI, Alpaydin and Kaynak).
"""

import argparse
import statistics

import torch
from sklearn.datasets import load_digits
from tiltsat.logic_layer import LogicLayer
from torch import Tensor, nn


def addition() -> LogicLayer:
    return LogicLayer(
        [f"left{a} & right{b} -> sum{a + b}" for a in range(10) for b in range(10)],
        inputs=[f"{side}{digit}" for side in ("left", "right") for digit in range(10)],
        classes=[f"sum{total}" for total in range(19)],
    )


def accuracy(images: Tensor, digits: Tensor, seed: int, steps: int, with_logic: bool) -> float:
    torch.manual_seed(seed)
    train, test = torch.randperm(len(images)).split(1200)
    labelled = torch.cat([train[digits[train] == digit][:2] for digit in range(10)])
    pairs = train.view(-1, 2)
    sums = digits[pairs].sum(dim=1)

    network = nn.Sequential(nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 10))
    logic = addition()
    optimizer = torch.optim.Adam(network.parameters(), lr=0.01)
    for _ in range(steps):
        loss = nn.functional.cross_entropy(network(images[labelled]), digits[labelled])
        if with_logic:
            batch = torch.randint(len(pairs), (32,))
            beliefs = network(images[pairs[batch]]).softmax(dim=-1).flatten(1)
            loss = loss + nn.functional.nll_loss(logic(beliefs), sums[batch])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return float((network(images[test]).argmax(dim=1) == digits[test]).float().mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--steps", type=int, default=500)
    arguments = parser.parse_args()
    pixels, labels = load_digits(return_X_y=True)
    images, digits = torch.tensor(pixels / 16, dtype=torch.float), torch.tensor(labels)
    for title, with_logic in (("20 labels", False), ("20 labels and 600 sums", True)):
        scores = [
            accuracy(images, digits, seed, arguments.steps, with_logic)
            for seed in range(arguments.seeds)
        ]
        print(f"{title}: {statistics.mean(scores):.3f} ({min(scores):.3f} to {max(scores):.3f})")


if __name__ == "__main__":
    main()
