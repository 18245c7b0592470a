/// Adds the prices.
///
/// ``` 
/// let sum = shop::cart::total(&[1, 2]);
/// assert_eq!(sum, 4);
/// ```
pub fn total(prices: &[u32]) -> u32 {
    prices.iter().sum()
}
