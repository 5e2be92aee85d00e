"""Keeps the screens from sleeping."""

import threading


class Awake:
    def __init__(self) -> None:
        """On a thread, as the desktop may be slow to answer. It lasts until the process ends."""
        self.is_kept = False
        threading.Thread(target=self._keep, daemon=True).start()

    def _keep(self) -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            self.is_kept = bool(mode.active)
            threading.Event().wait()
