"""Lists of stories, pictures or clips: reading them, and dealing them out evenly."""
