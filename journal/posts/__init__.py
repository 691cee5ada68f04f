"""The next message to paste. What has been posted is local: it is no step, and is not chained."""

from tarry.journal.posts.compose import Post, mark_sent, post

__all__ = ["Post", "mark_sent", "post"]
