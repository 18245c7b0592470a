from bakery.recipes import RECIPES


class Order:
    def __init__(self, **counts):
        for name, count in counts.items():
            if name not in RECIPES or count < 1:
                raise ValueError(f"cannot bake {count} {name}")
        self.items = [(RECIPES[name], count) for name, count in counts.items()]

    def flour_grams(self):
        return sum(recipe.flour_grams * count for recipe, count in self.items)

    def total_cents(self):
        total = 0
        for recipe, count in self.items:
            paid_for = count - count // 13  # A baker's dozen: the thirteenth is free.
            total += recipe.price * paid_for
        return total

    def receipt(self):
        return f"Total: {self.total_cents() / 100:.2f}"
