//! Draws the first three boards of a size whose whole list would never end.
//!
//! ```sh
//! cargo run --release --example first_boards
//! ```

fn main() -> Result<(), n_queens::Error> {
    for solution in n_queens::solutions(24)?.take(3) {
        println!("{:?}\n{solution}\n", solution.columns());
    }
    Ok(())
}
