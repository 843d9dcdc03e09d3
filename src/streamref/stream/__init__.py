"""Reads, assembles and judges a captured stream. Only `shipped` does I/O.

docs/theme/assets/stream/ holds the browser's twin of each module. A test compares their reports.
"""

from streamref.stream.judge import Judgement, Report, check, judge

__all__ = ["Judgement", "Report", "check", "judge"]
