"""References that offer a choice: their authors' alternations, and several references."""
