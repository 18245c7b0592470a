fn price(text: &str) -> u32 {
    text.parse().unwrap()
}

fn main() {
    println!("{}", price("free"));
}
