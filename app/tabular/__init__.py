"""Read a CSV, TSV or XLSX file as people save it, keeping each row's number for messages."""

from causelab.tabular.reading import read_table
from causelab.tabular.sheet import Sheet

__all__ = ["Sheet", "read_table"]
