"""Trains with rhoscope's designs in PyTorch, beside a grid search, and prints the table of docs/minibatch.md.

    python3 sgd.py RHOSCOPE TABLE.csv...

Each table has a header, and its target last. A target of 0 and 1 is also fitted with the logistic loss.
"""
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import torch

STEPS, RUNS, BATCHES, LOGISTIC_RIDGE = 2000, 64, (1, 8, 32, 128), 0.01
torch.set_num_threads(1)


class Problem:
    """A linear model on standardised features and an intercept."""

    def __init__(self, table, loss):
        X, self.y = table[:, :-1], table[:, -1]
        spread = X.std(0, unbiased=False)
        self.X = torch.cat([(X - X.mean(0)) / torch.where(spread > 0, spread, 1.0), torch.ones(len(X), 1)], 1)
        self.loss, self.ridge = loss, LOGISTIC_RIDGE if loss == "logistic" else 0.0
        self.criterion = (torch.nn.MSELoss if loss == "mse" else torch.nn.BCEWithLogitsLoss)(reduction="none")
        x = torch.zeros(self.X.shape[1], dtype=torch.float64)
        for _ in range(30):
            H = torch.autograd.functional.hessian(self.value, x)
            x = x - torch.linalg.pinv(H, 1e-13, hermitian=True) @ torch.autograd.functional.jacobian(self.value, x)
        self.least, self.L = self.value(x), torch.linalg.eigvalsh(H)[-1]

    def value(self, x):
        z = x @ self.X.T
        return self.criterion(z, self.y.expand_as(z)).mean(-1) + self.ridge / 2 * (x * x).sum(-1)

    def excess(self, x):
        """The mean over the runs of the loss above the least."""
        return (self.value(x.double()) - self.least).nan_to_num(np.inf, np.inf).mean(0)

    def fresh(self, batch, seed):
        rng = np.random.default_rng(seed)
        for _ in range(STEPS):
            yield torch.from_numpy(np.stack([rng.choice(len(self.X), batch, replace=False) for _ in range(RUNS)]))

    def epochs(self, batch, seed):
        """As DataLoader(shuffle=True, drop_last=True) gives them."""
        torch.manual_seed(seed)
        each = len(self.X) // batch
        for step in range(STEPS):
            if step % each == 0:
                order = torch.stack([torch.randperm(len(self.X)) for _ in range(RUNS)])
            yield order[:, step % each * batch:][:, :batch]

    def train(self, call, batches):
        """The pasted call, in single precision. Each row of the parameter is a run of its own."""
        x = torch.zeros(RUNS, self.X.shape[1], requires_grad=True)
        optimizer = eval(call, {"torch": torch, "params": [x]})
        X, y = self.X.float(), self.y.float()
        for rows in batches:
            optimizer.zero_grad()
            self.criterion((X[rows] @ x[:, :, None])[:, :, 0], y[rows]).mean(1).sum().backward()
            optimizer.step()
        return self.excess(x.detach()).item()

    def grid(self, batches):
        """The least mean of twelve learning rates by six momenta, with SGD's update written out for all at once."""
        rates = torch.tensor(np.geomspace(5e-4, 2, 12)) / self.L
        lr, momentum = torch.cartesian_prod(rates.float(), torch.tensor([0, 0.5, 0.8, 0.9, 0.97, 0.99])).T[:, :, None]
        x = torch.zeros(RUNS, len(lr), self.X.shape[1])
        v, X, y = x.clone(), self.X.float(), self.y.float()
        for rows in batches:
            A, target = X[rows], y[rows][:, None, :]
            z = x @ A.transpose(1, 2)
            slope = 2 * (z - target) if self.loss == "mse" else torch.sigmoid(z) - target
            v = momentum * v + slope @ A / rows.shape[1] + self.ridge * x
            x = x - lr * v
        return self.excess(x).min().item()


def design(binary, path, problem, batch):
    """The call as the program prints it, and the loss that it expects."""
    out = subprocess.check_output([binary, "eval", "tradeoff", "--data", path, "--features", "standard", "--loss", problem.loss,
                                   "--ridge", str(problem.ridge), "--batch", str(batch), "--steps", str(STEPS)], text=True)
    return re.search(r"torch\.optim\.SGD\(.*?\)", out, re.S)[0], float(re.search(r"excess_loss_final\s+(\S+)", out)[1])


def problems(path):
    table = torch.from_numpy(np.loadtxt(path, delimiter=",", skiprows=1))
    two_classes = set(table[:, -1].tolist()) == {0, 1}
    return [Problem(table, loss) for loss in ["mse"] + ["logistic"] * two_classes]


if __name__ == "__main__":
    print("| table | loss | batch | lr | momentum | expected | fresh | best of grid | fresh ÷ grid | epochs |\n|" + "---|" * 10)
    for path in sys.argv[2:]:
        for problem in problems(path):
            for batch in BATCHES:
                call, expected = design(sys.argv[1], path, problem, batch)
                lr, momentum = re.search(r"lr=([^,]+),\s+momentum=([^,)]+)", call).groups()
                batches = list(problem.fresh(batch, 1))
                fresh, grid, epochs = problem.train(call, batches), problem.grid(batches), problem.train(call, problem.epochs(batch, 2))
                print(f"| {Path(path).stem} | {problem.loss} | {batch} | {lr} | {momentum} | {expected:.3g} | {fresh:.3g} | {grid:.3g} "
                      f"| {fresh / grid:.2f} | {epochs:.3g} |", flush=True)
