from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    flour_grams: int
    minutes: int
    price_cents: int


RECIPES = {
    "baguette": Recipe(250, 25, 280),
    "brioche": Recipe(300, 35, 520),
    "ciabatta": Recipe(350, 25, 340),
    "croissant": Recipe(60, 18, 190),
    "focaccia": Recipe(400, 22, 450),
    "pretzel": Recipe(80, 14, 160),
    "rye": Recipe(500, 60, 480),
    "sourdough": Recipe(500, 45, 560),
}
