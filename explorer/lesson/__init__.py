"""The guided course. A step is data: its words are in ``chapters/``, its numbers in ``scenes/``."""
