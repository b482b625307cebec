"""The only code that can say "proved". It replays a proof, and never searches for one."""
