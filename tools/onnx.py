"""ONNX Runtime, which the `encoder` and `ocr` extras share."""

import os
from typing import Any


def runtime() -> Any:
    # Its official builds report to Microsoft. Only this variable, set before the import, stops the first event too.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    return onnxruntime
