"""Samples to features, grid and sections. Arrays in, arrays out: no device, no GL."""
