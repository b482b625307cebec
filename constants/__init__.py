"""What the numbers are: schemes, the printed values, and each constant and bound as an expression."""
