import tables

tables.show([])
