"""Plan a study by simulation, on plain data. Import the module that you need.

`calibration` fits the response model to observed means and SDs. `power`, `recovery` and `search` ask how
many people a design needs, which models it tells apart, and which design tells them apart best.
"""
