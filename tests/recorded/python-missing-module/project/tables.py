import tabulate


def show(rows):
    print(tabulate.tabulate(rows))
