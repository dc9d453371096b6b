"""What a metric is given, and what it gives back."""
