async def test_pay(): pass
