"""SHA-256, behind the chain, the seals and hidden entries."""


def sha256(text: str) -> str:
    """The SHA-256 of a text, in hex."""
    import hashlib  # it loads OpenSSL, which a command that only reads can do without

    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()
