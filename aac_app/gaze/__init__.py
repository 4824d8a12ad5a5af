"""From gaze to selections: source -> fixations -> dwell -> selection. The window needs only `gaze_input.GazeInput`.

The pointer, the screen and the targets share one coordinate space of the caller's choosing. Times are seconds.
"""
