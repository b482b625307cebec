"""One module for each result, or for a result and its variants. Each function yields a result's plans."""
