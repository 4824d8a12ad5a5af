"""The caregiver's set-up window, for mouse and keyboard. What its buttons do is in `aac_app.caregiver`.

It runs in a process of its own, so no dialog, import or fault in it can hold up the gaze keyboard. The two meet
in the profile's database. To add a tab, subclass `forms.tab.Tab` and add it to `window.SECTIONS`.
"""
