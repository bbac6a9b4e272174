"""Names that the tables use for their own columns, so no factor or question may take them."""

from causelab.study.schema import Exclusions

FLAGS = {name: field.description or "" for name, field in Exclusions.model_fields.items()} | {
    "automated": "1 if the browser said that it is automated.",
    "too_fast": "1 if the run took less than a third of the estimated time.",
    "shared_browser": "1 if the person said that they were new, in a browser that had an earlier run.",
    "loads": "Page loads: more than 1 means that the person reloaded or came back.",
}

RESERVED = frozenset(
    {
        *FLAGS,
        *("participant", "mode", "version", "cell", "condition", "status", "analysed", "surplus"),
        *("excluded", "returned", "erased", "started_at", "finished_at", "duration_s", "last_step"),
        *("question", "rating", "score", "reversed", "round", "trial", "step", "answer", "right"),
        *("planned_ms", "shown_ms", "spent_ms", "frame_rate", "dropped_frames", "tries", "cut"),
    }
)
