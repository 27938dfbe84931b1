"""The players' pages. Nothing here is imported until the GM asks for them."""
