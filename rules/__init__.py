"""The game: pure, and standard library only. Internal; programs use `import tarry`.

Values are named tuples because a frozen dataclass costs twelve times as much to define, and
defining things is most of a command's time.
"""

# Raise this whenever a change makes the same choices and dice give other facts, and keep the old
# way behind a test of the revision, so that `verify` holds each step to the rules of its day.
REVISION = 3
FORMAT_3 = 3  # the revision that came with format 3, whose steps record more
# `verify` can only warn about a step decided before this revision, whose rules are not kept.
OLDEST_KEPT = 1
