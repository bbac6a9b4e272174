"""The paradigms in which towers send pigeons to a palace, and what they share."""
