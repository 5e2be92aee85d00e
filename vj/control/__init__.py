"""MIDI, keys and Link, turned into `Action`s and tempi. Everything is polled: nothing here calls back."""
