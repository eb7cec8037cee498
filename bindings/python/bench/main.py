"""Prints the Python rows of the manual's performance page."""

from frames import frame_rows
from pairs import pair_rows

print("| Row | Against | Ours | Theirs | Ratio |")
print("| --- | --- | --: | --: | --: |")
pair_rows()
frame_rows()
