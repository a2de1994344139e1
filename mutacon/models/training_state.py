"""A training run's progress on disk, so that it goes on where it stopped and never runs twice."""

import json
import time
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from mutacon.core.files import atomic_path
from mutacon.core.terminal import warn

_SAVE_SECONDS = 60.0


class TrainingState:
    """The weights that learn, each step's loss and, until the last step, the optimizer's state."""

    def __init__(self, path: Path | None, optimizer: torch.optim.Optimizer, steps: int) -> None:
        self.losses: list[float] = []
        self._path, self._optimizer, self._steps = path, optimizer, steps
        self._weights = [weight for group in optimizer.param_groups for weight in group["params"]]
        self._saved_at = time.monotonic()
        if path and path.exists():
            try:
                self._restore(path)
            except SafetensorError:
                warn(f"{path} is damaged, so this model is trained again.")

    def advance(self, loss: float) -> None:
        self.losses.append(loss)
        is_done = len(self.losses) == self._steps
        if self._path and (is_done or time.monotonic() - self._saved_at >= _SAVE_SECONDS):
            tensors = {f"{index}.weight": it.detach() for index, it in enumerate(self._weights)}
            if not is_done:
                for index, moments in self._optimizer.state_dict()["state"].items():
                    tensors |= {f"{index}.{name}": tensor for name, tensor in moments.items()}
            with atomic_path(self._path) as temporary:
                tensors = {name: tensor.contiguous() for name, tensor in tensors.items()}
                save_file(tensors, temporary, {"losses": json.dumps(self.losses)})
            self._saved_at = time.monotonic()

    @torch.no_grad()
    def _restore(self, path: Path) -> None:
        state = self._optimizer.state_dict()
        with safe_open(path, "pt") as stored:
            self.losses = json.loads(stored.metadata()["losses"])
            for key in stored.keys():  # noqa: SIM118 - it is no dict
                index, name = key.split(".")
                if name == "weight":
                    self._weights[int(index)].copy_(stored.get_tensor(key))
                else:
                    state["state"].setdefault(int(index), {})[name] = stored.get_tensor(key).clone()
        self._optimizer.load_state_dict(state)
