"""How much of a score is the normalizer's doing: for a text, a pair, a corpus or a ranking."""
