"""Planning a study: what is assumed of people, and the power and model recovery that follow."""
