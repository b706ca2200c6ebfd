"""Private. `public` has the functions that `minmaxer` exports; `jobs` does their work."""
