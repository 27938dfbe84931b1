"""Where units are, how far apart, and what ground they have seen."""
