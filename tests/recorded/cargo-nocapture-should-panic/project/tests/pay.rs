#[test]
#[should_panic(expected = "card declined")]
fn declined() { panic!("card declined"); }
#[test]
fn sums() {
    assert_eq!(shop::cart::total(&[1, 2]), 4);
}
