"""Config, scenes, shows and the cache: where they are, and how they are read and saved. No devices, no GL."""
