"""Whisper on onnxruntime, built so that its search can be steered and given sentences can be scored."""
