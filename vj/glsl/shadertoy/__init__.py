"""Shadertoy: pasted `mainImage` code, and the JSON that the site and its API export."""
