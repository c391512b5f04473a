//! The plain methods with nobody watching, and what it costs to watch one.

use n_queens::Method;

use crate::common::known_total;
use crate::harness::{Bench, lines, time};

pub fn run(bench: &Bench) {
    for method in Method::PLAIN {
        let args = format!("solve 13 --method {method} --format columns --threads 1");
        checked(bench, &args, 13, |_| true);
    }
    checked(bench, "explain 11", 11, |line| line.trim_ascii_start().starts_with(b"solution"));
    checked(bench, "explain 11 --format jsonl", 11, |line| line.starts_with(br#"{"step":"solution""#));
}

/// Counts the solutions that `args` prints in one run, and times others.
fn checked(bench: &Bench, args: &str, n: usize, is_solution: fn(&[u8]) -> bool) {
    if bench.wants(args) {
        assert_eq!(lines(args).filter(|line| is_solution(line)).count() as u128, known_total(n), "{args}");
        bench.measure(args, None, || time(args));
    }
}
