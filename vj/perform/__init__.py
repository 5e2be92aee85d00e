"""From a `Moment` to a `FramePlan`: the score, the hands, the autopilot and modulation. No GL, no devices."""
