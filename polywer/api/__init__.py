"""The public functions and classes. They add printing and exporting to the plain data below."""
