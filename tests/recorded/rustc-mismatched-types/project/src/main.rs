fn main() {
    let total: u32 = "three";
    println!("{total}");
}
