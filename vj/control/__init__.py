"""MIDI, OSC, keys and Link, turned into `Action`s and tempi; LEDs. All is polled: nothing calls back."""
