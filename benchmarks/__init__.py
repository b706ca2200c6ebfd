"""Speed and quality measurements, one command for each game. See docs/benchmarks.md."""
