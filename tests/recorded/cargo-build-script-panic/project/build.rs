fn main() {
    println!("cargo:rerun-if-changed=schema.sql");
    println!("cargo:warning=failed to find git, using version 0");
    let schema = std::fs::read_to_string("schema.sql").expect("cannot read the schema");
    println!("cargo:rustc-env=SIZE={}", schema.len());
}
