"""The kinds of component that plugins give, and the registry that finds them."""
