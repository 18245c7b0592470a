import unittest


class NamesTest(unittest.TestCase):
    def test_badge(self):
        self.assertEqual("Ada" + 1, "Ada1")

    def test_error_free(self):
        self.assertTrue("Ada")

    def test_title(self):
        self.assertEqual("ada".upper(), "Ada")
