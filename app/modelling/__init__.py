"""Predict and score data that was collected elsewhere."""
