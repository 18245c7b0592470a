from bakery.recipes import RECIPES


def menu_line(name):
    return f"{name:.<16}{RECIPES[name].price_cents / 100:.2f}"


if __name__ == "__main__":
    for name in RECIPES:
        print(menu_line(name))
