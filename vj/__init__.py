"""vj: audio-reactive visuals in which the picture is a function of the place in the music."""
