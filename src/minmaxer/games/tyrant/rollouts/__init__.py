"""The compiled part of `tyrant next`: a battle is replayed so far, and then played out.

It has a folder of its own, since an edit to any file beside compiled code has that compiled again.
"""
