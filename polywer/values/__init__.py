"""Plain values that every later layer passes around: segments, sums and figures."""
