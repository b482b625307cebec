"""This project's own results. They are checked like the paper's, and are not peer-reviewed."""
