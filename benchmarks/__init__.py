"""Speed, each figure beside a baseline in the same run. docs/performance.md has the results."""
