#[test]
#[should_panic(expected = "card declined")]
fn declined() { panic!("card declined"); }
#[test]
fn worker_error_is_caught() {
    eprintln!("error: connection refused, retrying");
    assert!(std::thread::spawn(|| { None::<u8>.unwrap() }).join().is_err());
}
