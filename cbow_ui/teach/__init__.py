"""The Teach page: making homework, and marking it."""
