"""One HTML file that shows a report or a comparison, works offline and loads nothing."""
