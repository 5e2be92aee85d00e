"""Pictures in files: videos, stills and plots. Needs no display and no sound device."""
