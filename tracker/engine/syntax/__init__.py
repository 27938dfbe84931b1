"""The command line: from typed words to an order, and help with a half-typed one."""
