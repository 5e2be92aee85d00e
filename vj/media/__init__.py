"""Pictures, text and clips, as pixels. No GL. Pillow and PyAV are imported only once something needs them."""
