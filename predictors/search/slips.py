"""What it costs, in nats, to read keys as anything but one initial for each part. A reading has one slip at most."""

import math

STRAY_KEY = -5.5
REPEATED_KEY = -4.0
"""A stray that is the key before it again, as when a dwell fires twice."""
MISSING_WORD = -3.0
MISSING_HALF = -2.0
"""The second half of a contraction, which people count as one word with the first."""
MISSING_COMMA = -1.5

SPELLED_OPENING = math.log(0.02)
"""The sentence was begun by spelling, with no Space, and went on in initials."""
SPELLED_AGAIN = math.log(0.5)
SPELLED_IN_PART = math.log(0.2)

CROWDING = 12.0
"""Slips always explain hard keys more cheaply than the true words do. So each one in a beam or a page of options
handicaps the next, by this much in all when they fill it."""
