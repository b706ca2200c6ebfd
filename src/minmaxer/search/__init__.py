"""The search algorithms, one to a file, and what they need of a game. They know no game by name.

Every algorithm module has the same four names:

- `State`: a record of its parameters, named as in `catalog`, and of how far it has come.
- `Member`: a record that it keeps beside each of its builds.
- `builds_needed(state)`: how many builds that is.
- `advance(game, chain, state, best, builds, members, work)`: searches while `running(chain)`.
  It can pause after any evaluation, and where it pauses never changes what it finds.

docs/concepts.md explains the terms.
"""
