//! Grades a class's homework. Each file holds what one student's solver printed for n = 8.
//!
//! ```sh
//! cargo run --release --example grade -- homework/*.txt
//! ```

use std::fs::File;
use std::path::{Path, PathBuf};

use n_queens::{Error, Reader, Search, Verdict};

fn main() {
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        print!("{}: ", path.display());
        match grade(&path) {
            Ok(verdict) if verdict.is_ok() => println!("right"),
            Ok(verdict) => {
                println!("wrong, with {} boards", verdict.boards);
                verdict.causes().for_each(|mistake| println!("  {mistake}: {}", mistake.advice()));
            }
            Err(error) => println!("cannot be read: {error}"),
        }
    }
}

fn grade(path: &Path) -> Result<Verdict, Error> {
    Search::new(8).check(&mut Reader::new(File::open(path)?))
}
