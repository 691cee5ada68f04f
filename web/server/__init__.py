"""What the pages need to be served: sign-in, limits, live updates, threads and a socket."""
