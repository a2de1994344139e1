"""Where a model runs, and in what precision. Imports torch only if a GPU may be there."""

import platform
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mutacon.core.config.common import CommonSettings
from mutacon.errors import MutaConError

# What the drivers of NVIDIA, AMD and WSL leave behind.
_GPU_DEVICE_FILES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")


@dataclass(frozen=True)
class Placement:
    device: str
    precision: str
    batch_tokens: int


def placement(common: CommonSettings) -> Placement:
    device, runtime = resolve_device(common.device), common.runtime
    return Placement(
        device,
        runtime.cuda_precision if device.startswith("cuda") else "float32",
        runtime.batch_tokens if device == "cpu" else runtime.gpu_batch_tokens,
    )


def resolve_device(requested: str) -> str:
    if requested == "cpu" or (requested == "auto" and not _may_have_gpu()):
        return "cpu"
    devices = _torch_devices()
    if requested == "auto":
        return devices[0]
    if requested not in devices:
        raise MutaConError(
            f"device={requested} is not available: torch finds only {', '.join(devices)}. "
            "Set device=auto, or install a build of torch for your GPU."
        )
    return requested


@cache
def _may_have_gpu() -> bool:
    return (
        (platform.system(), platform.machine()) == ("Darwin", "arm64")
        or any(Path(name).exists() for name in _GPU_DEVICE_FILES)
        or shutil.which("nvidia-smi") is not None
    )


def _torch_devices() -> list[str]:
    """The best first."""
    import torch

    devices = []
    if torch.cuda.is_available():
        devices += ["cuda", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if torch.backends.mps.is_available():
        devices.append("mps")
    return [*devices, "cpu"]
