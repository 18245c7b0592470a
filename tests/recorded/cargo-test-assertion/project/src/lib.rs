pub fn total(price: u32, count: u32) -> u32 {
    price + count
}

#[test]
fn multiplies() {
    assert_eq!(total(2, 3), 6);
}

#[test]
fn no_error_when_empty() {
    assert_eq!(total(0, 0), 0);
}
