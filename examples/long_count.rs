//! Counts n = 21 into the folder `q21`, and shows its progress. Kill it at any time: it resumes.
//!
//! ```sh
//! cargo run --release --example long_count
//! ```

use n_queens::{Error, Journal, Search, Shard};

const N: usize = 21;

fn main() -> Result<(), Error> {
    let search = Search::new(N).on_progress(|progress| eprint!("\r{:5.1}%", 100.0 * progress.fraction));
    let mut journal = Journal::open(format!("q{N}"), N)?;
    search.resume(&mut journal, Shard::WHOLE)?;
    if let Some(total) = search.merge(&journal)? {
        println!("\r{total}");
    }
    Ok(())
}
