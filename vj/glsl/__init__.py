"""Shader text to `ShaderSpec`. No GL, and no file is opened here: callers hand in a reader."""
