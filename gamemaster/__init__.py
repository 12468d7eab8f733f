"""An offline, voice-controlled game master for toy battles. The public surface is the command line."""

import os

# ONNX Runtime reports usage to its maker unless this is set before it loads. Child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# NumPy's threads would spin on the cores that the recognisers need, and its matrices here are small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
