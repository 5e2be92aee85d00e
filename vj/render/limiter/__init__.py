"""The flash limiter. The GPU measures and changes the picture; a small map of it is judged in between.

Softening calms a region for as long as its input breaks the rule. It has a short memory, so an export may
start anywhere. The guard then checks what is about to be shown, which matters as a burst begins and ends.
"""

from vj.render.limiter.limiter import WARM_UP_S, Limiter, rehearse

__all__ = ["WARM_UP_S", "Limiter", "rehearse"]
