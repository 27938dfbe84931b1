"""What a written game adds to the vocabulary of traits. This is read when it is first needed."""
