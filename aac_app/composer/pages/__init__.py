"""The pages. `keyboard.KeyboardPage` is home, and `more.MorePage` leads to the rest.

`parts` has the pieces that pages share, and `listing` has the kinds of page that offer choices.
"""
