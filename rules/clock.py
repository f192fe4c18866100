"""Formatting a time in seconds as a stopwatch shows it, such as 5:07."""


def clock(seconds: int) -> str:
    minutes, rest = divmod(abs(seconds), 60)
    return f"{'−' if seconds < 0 else ''}{minutes}:{rest:02}"
