"""Trains the beat tracker's network on music that it composes and synthesises itself."""
