//! For each square of the chessboard, counts the solutions that have a queen on it.
//!
//! ```sh
//! cargo run --release --example heat_map
//! ```

use n_queens::{Error, Puzzle, Search};

const N: usize = 8;

fn main() -> Result<(), Error> {
    for row in 0..N {
        for col in 0..N {
            let mut puzzle = Puzzle::new(N);
            puzzle.fix((row, col))?;
            print!("{:>4}", Search::puzzle(puzzle).count()?);
        }
        println!();
    }
    Ok(())
}
