"""The game: pure, and standard library only. Internal; programs use `import tarry`.

Values are named tuples because a frozen dataclass costs twelve times as much to define, and
defining things is most of a command's time.
"""

# Raise this whenever a change makes the same choices and dice give other facts. `verify` then
# warns about steps decided under an earlier revision instead of failing them.
REVISION = 1
