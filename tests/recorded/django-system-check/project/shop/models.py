from django.db import models
class Item(models.Model):
    price = models.DecimalField(max_digits=5)
    tags = models.ManyToManyField("self", null=True)
