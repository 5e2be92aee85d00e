"""The operator's window, in Dear ImGui. A file for each panel, which reads the `Booth` and plays it.

Sizes are in points, from the top left. Only `booth` and `door` are imported before the console first opens.
"""
