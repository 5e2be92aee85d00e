"""Beat tracking: `track` for a whole file, `follow` for a live input. Only numpy is needed.

Both run the same stages: `cues`, `network` and `odds` say how likely a beat is at each moment, `lattice`
picks the likeliest run of beats, and `grid` fits a line through them. See docs/analysis.md.
"""
