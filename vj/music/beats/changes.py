"""Where the arrangement changes. Parts come and go on bar lines, over more time than the network hears."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vj.model.sound import Floats, Samples

SPAN_BEATS = 8
"""Two bars hold a whole drum pattern wherever they start, so the pattern itself is no change."""
RIVALS = 2
"""A change counts by how far it stands above this many beats on either side."""
CONTEXT_BEATS = SPAN_BEATS + RIVALS


def changes(colours: Samples) -> Floats:
    """From 0 to 1 for each beat, given a spectrum of each. 0 within `CONTEXT_BEATS` of either end."""
    found = np.zeros(len(colours))
    if len(colours) >= 2 * CONTEXT_BEATS:
        spans = sliding_window_view(colours, SPAN_BEATS, axis=0).sum(axis=2)
        before, after = spans[:-SPAN_BEATS], spans[SPAN_BEATS:]
        contrast = np.linalg.norm(after - before, axis=1) / (np.linalg.norm(after + before, axis=1) + 1e-20)
        around = sliding_window_view(contrast, 2 * RIVALS + 1)
        lead = around[:, RIVALS] - np.delete(around, RIVALS, axis=1).max(axis=1)
        found[CONTEXT_BEATS : CONTEXT_BEATS + len(lead)] = np.maximum(lead, 0)
    return found
