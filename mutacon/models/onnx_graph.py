"""Runs one ONNX graph."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from mutacon.errors import MutaConError
from mutacon.models.loading import Encoding


class Session:
    """A graph that runs on its caller's thread. One stream a core beats splitting each call."""

    def __init__(self, graph: Path) -> None:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]

    def run(self, encoding: Encoding) -> list[float]:
        inputs = {name: np.array([encoding[name]], dtype=np.int64) for name in self._inputs}
        return self._session.run(None, inputs)[0][0].tolist()


def import_onnxruntime() -> Any:
    if not (find_spec("onnxruntime") and find_spec("onnx")):
        raise MutaConError(
            "runtime=fast needs `pip install onnx onnxruntime`. Run that, or set runtime=exact."
        )
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
