"""The figures that tools look up by product name."""

from typing_extensions import TypedDict


class EarlyClosure(TypedDict):
    fee: int
    days: int


class Rewards(TypedDict):
    """Points per dollar."""

    base: float
    by_category: dict[str, float]


class Catalogue(TypedDict):
    bank: str
    early_closure: dict[str, dict[str, EarlyClosure]]  # by the account's class, then its level
    atm_limits: dict[str, int]  # by level, for cards that have none of their own
    cards: dict[str, Rewards]


def fees(*tiers: tuple[int, int, str]) -> dict[str, EarlyClosure]:
    return {
        f"{name} Account": EarlyClosure(fee=fee, days=days)
        for fee, days, names in tiers
        for name in names.split(", ")
    }


def rewards(base: float, bonus: float = 0, *categories: str) -> Rewards:
    return Rewards(base=base, by_category=dict.fromkeys(categories, bonus))


# tau2-bench keeps these in code. Any other bank has its own under `catalogue` in its data.
OFFICIAL = Catalogue(
    bank="Rho-Bank",
    early_closure={
        "checking": fees(
            (15, 30, "Light Blue, Light Green, Green Fee-Free"),
            (25, 60, "Blue, Green"),
            (50, 90, "Evergreen"),
            (100, 180, "Bluest"),
        ),
        # Upstream quirk: the data says "saving", so these are never charged.
        "savings": fees(
            (20, 60, "Bronze"),
            (35, 90, "Silver, Silver Plus"),
            (75, 180, "Gold, Gold Plus, Gold Years"),
            (150, 270, "Platinum, Platinum Plus, Diamond Elite"),
        ),
    },
    atm_limits={
        "Dark Green Account": 300,
        "Light Blue Account": 400,
        "Blue Account": 500,
        "Green Fee-Free Account": 500,
        "Green Account": 600,
        "Gold Years Account": 600,
        "Evergreen Account": 750,
        "Purple Account": 1000,
        "Bluest Account": 1500,
    },
    cards={
        "Bronze Rewards Card": rewards(1),
        "Business Bronze Rewards Card": rewards(1),
        "Crypto-Cash Back": rewards(2),
        "Gold Rewards Card": rewards(2.5),
        "Diamond Elite Card": rewards(5),
        "Platinum Rewards Card": rewards(10),
        "Silver Rewards Card": rewards(1, 4, "Travel", "Software"),
        "Business Silver Rewards Card": rewards(1, 10, "Travel", "Software"),
        "Green Rewards Card": rewards(1, 3, "Sustainable"),
        "Business Gold Rewards Card": rewards(1, 2.5, "Operations"),
        "Silver Zoom Card": rewards(1, 3, "Transportation"),
        "EcoCard": rewards(1, 5, "Green"),
        "Business Platinum Rewards Card": rewards(1.5, 4, "Travel", "Software", "Media"),
    },
)
