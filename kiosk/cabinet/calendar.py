"""Which day it is, by a clock that may jump. Days are counted from 1 January 1970."""

from msgspec import Struct

WEEK, MONTH, YEAR = 7, 31, 366
FIRST_MONDAY = 4


class Calendar(Struct, frozen=True, forbid_unknown_fields=True):
    day: int = 0
    earlier: int = 0  # the day before it last changed, which a corrected clock goes back to
    by_the_clock: int = 0

    def at(self, clock_day: int) -> "Calendar":
        """The calendar once the clock reads this day.

        A leap back, or of over a year, is believed only once the clock has run on from it.
        """
        if clock_day == self.by_the_clock:
            return self
        likely = self.earlier <= clock_day <= self.day + YEAR or not self.day
        if likely or 0 < clock_day - self.by_the_clock <= MONTH:
            return Calendar(clock_day, min(self.day or clock_day, clock_day), clock_day)
        return Calendar(self.day, self.earlier, clock_day)

    @property
    def week(self) -> range:
        """The days of this week, from Monday."""
        monday = self.day - (self.day - FIRST_MONDAY) % WEEK
        return range(monday, monday + WEEK)
