"""The work behind the Explore pages, once the text is tokenised: python -m benchmarks.explore."""

from benchmarks.explore import overview, read, search, similar, themes, trends
from benchmarks.measuring import heading

if __name__ == "__main__":
    heading("Work", "Time", "Target")
    for part in (trends, read, search, similar, themes, overview):
        part.rows()
    trends.chance()
