"""What it costs, in nats, to read keys as anything but one initial for each part. A reading has one slip at most."""

import math

STRAY_KEY = -6.9
REPEATED_KEY = -5.5
"""A stray that is the key before it again, as when a dwell fires twice."""
MISSING_WORD = -3.6
MISSING_HALF = -2.7
"""The second half of a contraction, which people count as one word with the first."""
MISSING_COMMA = -3.0

SPELLED_OPENING = math.log(0.02)
"""The sentence was begun by spelling, with no Space, and went on in initials."""
SPELLED_AGAIN = math.log(0.5)
SPELLED_IN_PART = math.log(0.2)
