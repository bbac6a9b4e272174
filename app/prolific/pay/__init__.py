"""What each person is owed, and paying it by bonus."""
