"""Train the classifier: `python -m kabe_server.scanning.training.train FONT_LIST`. It needs PyTorch."""

from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
import torch
from torch import nn

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.classifier import CONVOLUTIONS, OUTPUTS, WEIGHTS_FILE, outputs_of
from kabe_server.scanning.glyphs import GLYPH_HEIGHT, GLYPH_WIDTH
from kabe_server.scanning.training.samples import labelled_glyphs, read_font_list

CHANNELS = (1, 16, 32, 48)
HIDDEN = 128
BATCH = 128
OUTPUT_SIZES = [len(choices) for choices in OUTPUTS]


@click.command()
@click.argument("font_list", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--samples", default=150_000, show_default=True)
@click.option("--epochs", default=5, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS_FILE)
def main(font_list: Path, samples: int, epochs: int, seed: int, output: Path) -> None:
    """Train on the fonts that FONT_LIST names, one file on each line."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    glyphs, labels = zip(*islice(labelled_glyphs(read_font_list(font_list), seed), samples), strict=True)
    inputs = torch.from_numpy(np.stack(glyphs)[:, None])
    network = new_network().to(memory_format=torch.channels_last)
    train(network, inputs, torch.tensor([outputs_of(label) for label in labels]), epochs)
    weights: dict[str, Any] = {name: array.astype(np.float16) for name, array in exported(network).items()}
    np.savez_compressed(output, **weights)


def new_network() -> Any:
    layers = []
    for before, after in pairwise(CHANNELS):
        convolution = nn.Conv2d(before, after, 3, padding=1, bias=False)
        layers.append(nn.Sequential(convolution, nn.MaxPool2d(2), nn.BatchNorm2d(after), nn.ReLU()))
    features = CHANNELS[-1] * (GLYPH_HEIGHT >> CONVOLUTIONS) * (GLYPH_WIDTH >> CONVOLUTIONS)
    head = [nn.Flatten(), nn.Linear(features, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, sum(OUTPUT_SIZES))]
    return nn.Sequential(*layers, *head)


def train(network: Any, inputs: Any, targets: Any, epochs: int) -> None:
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = -(-len(inputs) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.006, total_steps=epochs * steps)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(inputs)).split(BATCH):
            outputs = network(inputs[batch]).split(OUTPUT_SIZES, dim=1)
            loss = sum(map(nn.functional.cross_entropy, outputs, targets[batch].T), torch.zeros(()))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        click.echo(f"epoch {epoch + 1}: loss {total / steps:.4f}")


def exported(network: Any) -> dict[str, Array]:
    """Name the weights as the classifier does, with each normalisation folded into its convolution."""
    weights = {}
    for index, (convolution, _, norm, _) in enumerate(network[:CONVOLUTIONS]):
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        if gain.min() <= 0:  # only a positive factor may move to the other side of the pooling
            raise click.ClickException("a channel has a negative gain; try another seed")
        weights[f"kernel{index}"] = convolution.weight * gain[:, None, None, None]
        weights[f"bias{index}"] = norm.bias - norm.running_mean * gain
    for name, layer in (("hidden", network[-3]), ("output", network[-1])):
        weights[name], weights[f"{name}_bias"] = layer.weight, layer.bias
    return {name: tensor.detach().contiguous().numpy() for name, tensor in weights.items()}


if __name__ == "__main__":
    main()
