"""Units joining a fight: from what the GM wrote, with a name, a key and a side."""
