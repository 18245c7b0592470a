from django.test import SimpleTestCase
from django.urls import reverse
class T(SimpleTestCase):
    def test_500(self):
        self.client.raise_request_exception = False
        self.assertEqual(self.client.get("/boom").status_code, 500)
    def test_cart(self):
        self.client.get(reverse("cart"))
