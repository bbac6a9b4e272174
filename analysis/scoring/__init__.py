"""How well do the models account for people's scores?

Every function takes a data frame with a row per rating: `participant`, `condition`, `score` (0 to 1)
and a column per model. Predictions may differ between the people in a condition.
"""

from causelab.analysis.scoring.comparison import RESPONSE_MODEL, best_per_participant, compare, conclusion
from causelab.analysis.scoring.fits import fit_table
from causelab.analysis.scoring.rows import shared_rows

__all__ = ["RESPONSE_MODEL", "best_per_participant", "compare", "conclusion", "fit_table", "shared_rows"]
