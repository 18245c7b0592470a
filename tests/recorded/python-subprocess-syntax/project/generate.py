for size in (16, 32)
    print(size)
