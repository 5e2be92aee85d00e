"""Pictures in files: stills, contact sheets and plots. Needs no display and no sound device."""
