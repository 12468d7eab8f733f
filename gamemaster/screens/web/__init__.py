"""The table screen: a page for a laptop or tablet that stands by the toys."""
