"""The terminal. Internal; programs use the commands' JSON, or `import tarry`."""
