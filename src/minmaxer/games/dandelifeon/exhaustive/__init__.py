"""`--exhaustive`: plays every layout within some limits, and says just what that proves.

`docs/dandelifeon-proof.md` explains why no layout is missed.
"""
