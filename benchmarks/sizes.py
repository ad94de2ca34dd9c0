from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    turns: int = 100
    long_turns: int = 3  # for work that takes about a second
    entries: int = 50_000
    campaigns: int = 1_000
    crowd: int = 2_000
    largest_crowd: int = 10_000
    import_bytes: int = 5 * 2**20
    sick_days: int = 30
    named: int = 600
    followed_campaigns: int = 40
    tables: int = 30
    sweep_scales: tuple[float, ...] = (1, 10)  # times a mature campaign
    seconds_of_play: float = 5
    postgres_workers: tuple[int, ...] = (1, 2)  # the neighbours' rows need 1
