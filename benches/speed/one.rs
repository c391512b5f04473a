//! One solution: huge empty boards, the published puzzles, and fresh puzzles of the same families.

use std::fs;
use std::path::{Path, PathBuf};

use n_queens::{Puzzle, Square};

use crate::common::command::command;
use crate::common::puzzles::{
    blocking, parameter_text, parse_columns, random_blocked, random_completion, random_diagonals, solves,
};
use crate::harness::{Bench, Cost, lines, time, time_with_output};

pub fn run(bench: &Bench) {
    for (options, target) in [("", 0.3), (" --seed 1", 1.3)] {
        empty_board(bench, 1_000_000, options, None);
        empty_board(bench, 10_000_000, options, Some(target));
        if bench.long {
            empty_board(bench, 100_000_000, options, None);
        }
    }
    published(bench);
    fresh(bench, "blocked", |seed| {
        let (n, open) = [(28, 189), (48, 342), (50, 358), (56, 402)][seed as usize % 4];
        random_blocked(n, open, seed)
    });
    fresh(bench, "diagonals", |seed| random_diagonals(21, 19, seed));
    fresh(bench, "completion", |seed| {
        let (n, fixed) = [(176, 146), (330, 290), (1000, 700), (1000, 900)][seed as usize % 4];
        random_completion(n, fixed, seed)
    });
}

fn empty_board(bench: &Bench, n: usize, options: &str, target: Option<f64>) {
    let args = format!("one {n} --format columns{options}");
    if bench.wants(&args) {
        let boards: Vec<_> = lines(&args).map(|line| parse_columns(str::from_utf8(&line).unwrap())).collect();
        assert!(boards.len() == 1 && solves(&boards[0], &Puzzle::new(n)), "{args}");
        drop(boards);
        bench.measure(&args, target, || time(&format!("{args} --threads 1")));
    }
}

/// A puzzle's file, what it means, and whether it has a solution if that is known.
struct Case {
    path: PathBuf,
    puzzle: Puzzle,
    is_solvable: Option<bool>,
}

impl Case {
    /// Times `queens one`, and checks its verdict and its board.
    fn run(&self, threads: usize) -> Cost {
        let mut command = command(&format!("one --format columns --threads {threads} --puzzle"));
        let (cost, status, text) =
            time_with_output(command.arg(&self.path).stderr(std::process::Stdio::null()));
        let is_right = match status {
            Some(0) => self.is_solvable != Some(false) && solves(&parse_columns(&text), &self.puzzle),
            Some(1) => self.is_solvable != Some(true) && text.is_empty(),
            _ => false,
        };
        assert!(is_right, "{} gave status {status:?} and {text:?}", self.path.display());
        cost
    }
}

fn run_all(cases: &[Case], threads: usize) -> Cost {
    cases.iter().map(|case| case.run(threads)).sum()
}

/// The boards of CSPLib's problems 79 and 80 that `answers.csv` lists.
fn published(bench: &Bench) {
    let Ok(answers) = fs::read_to_string(bench.puzzles.join("answers.csv")) else {
        if bench.wants("one, published") {
            println!("one, published: skipped, since {} has no answers.csv", bench.puzzles.display());
        }
        return;
    };
    let cases = |family: &str| -> Vec<Case> {
        let rows = answers.lines().filter(|row| row.starts_with(family));
        let cases = rows.map(|row| {
            let fields: Vec<_> = row.split(',').collect();
            let path = bench.puzzles.join(fields[0]);
            let puzzle = meaning(family, &fs::read_to_string(&path).unwrap());
            Case { path, puzzle, is_solvable: Some(fields[1] == "sat") }
        });
        cases.collect()
    };
    for (family, target) in [("blocked", 8.0), ("diagonals", 5.0)] {
        let cases = cases(family);
        let name = format!("one, published {family}, all {}", cases.len());
        bench.measure(&name, Some(target), || run_all(&cases, 1));
        bench.compare(
            &format!("{name}, gain from a second thread"),
            || run_all(&cases, 1),
            || run_all(&cases, 2),
        );
    }
    for case in cases("completion") {
        let name = format!("one, published completion {}", case.path.file_stem().unwrap().display());
        bench.measure(&name, Some(0.3), || case.run(1));
    }
}

/// Reads a published file by its numbers alone, so that a fault of the real reader shows.
fn meaning(family: &str, text: &str) -> Puzzle {
    let words = text.split(|letter: char| !letter.is_ascii_digit());
    let numbers: Vec<usize> = words.filter_map(|word| word.parse().ok()).collect();
    let n = numbers[0];
    let pairs = || numbers.as_rchunks().1.iter().copied();
    let mut puzzle = Puzzle::new(n);
    match family {
        "completion" => pairs().for_each(|[row, col]| puzzle.fix((row, col)).unwrap()),
        "blocked" => pairs().for_each(|[row, col]| puzzle.block((row - 1, col - 1)).unwrap()),
        // The first pair is n and numdiags.
        _ => {
            let diagonals = |Square { row, col }| [[row + col, 1], [row + n - 1 - col, 0]];
            puzzle = blocking(n, |square| pairs().skip(1).any(|pair| diagonals(square).contains(&pair)));
        }
    }
    puzzle
}

/// A hundred random boards, which the search cannot have been tuned to.
fn fresh(bench: &Bench, family: &str, generate: impl Fn(u64) -> Puzzle) {
    let name = format!("one, 100 fresh {family}");
    if !bench.wants(&name) {
        return;
    }
    let cases = (0..100).map(|seed| {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{family}-{seed}.param"));
        let puzzle = generate(seed);
        fs::write(&path, parameter_text(&puzzle)).unwrap();
        Case { path, puzzle, is_solvable: None }
    });
    let cases: Vec<_> = cases.collect();
    bench.measure(&name, None, || run_all(&cases, 1));
}
