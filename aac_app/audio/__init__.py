"""Sound, its files and its turns; and speakers and microphones, through Qt in a child process.

Qt's audio can abort when the sound server dies, never finds one that starts late, and goes on listing a device that was
unplugged. A fresh process cures all three, and the window outlives it. The app uses `player` and `microphone`.
"""
