pub mod cart;
fn unused_error_path() {}
