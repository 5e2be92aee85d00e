"""The Interactive Shader Format, versions 1 and 2: a JSON header, then GLSL."""
