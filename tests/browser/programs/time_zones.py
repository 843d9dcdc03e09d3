from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

noon = datetime(2024, 7, 1, 12, tzinfo=UTC)
for name in ("America/Fortaleza", "Europe/London", "America/Argentina/Salta", "UTC"):
    print(noon.astimezone(ZoneInfo(name)).strftime("%H:%M %z"), name in available_timezones())
try:
    ZoneInfo("Mars/Olympus")
except ZoneInfoNotFoundError as error:
    print(error)
