"""The frozen types that every other folder shares. Imports nothing else from vj, and opens nothing."""
