//! Follows `docs/tutorial.md` as a reader would: types in each listing, and runs the program.
//!
//! A listing's first line says where it goes, and the text after it says what it prints. All the
//! programs become modules of one, so that `rustc` runs once. `tests/manual.rs` runs the
//! tutorial's `console` examples.
#![cfg(feature = "cli")]

mod common;

use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use common::command::run;

const TWO_BOARDS: &str = r#"[".Q..", "...Q", "Q...", "..Q."]
["..Q.", "Q...", "...Q", ".Q.."]
"#;

/// The reader's program after one listing.
struct Stage {
    heading: String,
    source: String,
    prints: String,
}

static STAGES: LazyLock<Vec<Stage>> =
    LazyLock::new(|| follow(&include_str!("../docs/tutorial.md").replace("\r\n", "\n")));
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| compile(&STAGES));

fn follow(tutorial: &str) -> Vec<Stage> {
    // Prose and fenced blocks take turns.
    let parts: Vec<&str> = tutorial.split("```").collect();
    let mut files: HashMap<&str, String> = HashMap::new();
    let mut stages = Vec::new();
    for block in (1..parts.len()).step_by(2) {
        let Some((language @ ("rust" | "diff"), listing)) = parts[block].split_once('\n') else { continue };
        let (first_line, code) = listing.split_once('\n').unwrap();
        let (place, file) = first_line.trim().rsplit_once(' ').unwrap();
        let source = match (language, place) {
            ("rust", "// The whole of") => code.to_owned(),
            ("rust", "// In" | "// In a copy of") => replace_items(&files[file], code),
            ("diff", "// In a copy of") => patch(&files[file], code),
            _ => panic!("{first_line:?} does not say where the listing goes"),
        };
        if place != "// In a copy of" {
            files.insert(file, source.clone());
        }
        let prints = match parts[block + 1].trim().lines().next().unwrap() {
            "It prints:" => parts[block + 2].strip_prefix("text\n").unwrap(),
            "It prints the same two boards." => TWO_BOARDS,
            "It prints nothing." => "",
            other => panic!("{other:?} does not say what the listing prints"),
        };
        let heading =
            parts[..block].concat().lines().rfind(|line| line.starts_with("##")).unwrap().to_owned();
        stages.push(Stage { heading, source, prints: prints.to_owned() });
    }
    stages
}

/// The top-level items of `source`. Each ends on an unindented `}` or `;`.
fn items(source: &str) -> Vec<String> {
    let lines: Vec<&str> = source.split_inclusive('\n').collect();
    let is_last = |line: &&str| !line.starts_with(' ') && line.trim_end().ends_with(['}', ';']);
    lines.split_inclusive(is_last).map(<[&str]>::concat).collect()
}

/// Such as `["fn", "fill"]`.
fn name(item: &str) -> Vec<&str> {
    item.trim_start().split([' ', '(']).take(2).collect()
}

fn replace_items(source: &str, listing: &str) -> String {
    let (mut kept, new) = (items(source), items(listing));
    kept.retain(|old| new.iter().all(|item| name(item) != name(old)));
    [kept, new].concat().concat()
}

/// A diff makes a mistake, which may leave code unused.
fn patch(source: &str, diff: &str) -> String {
    let without = |sign| -> String {
        diff.split_inclusive('\n').filter(|line| !line.starts_with(sign)).map(|line| &line[1..]).collect()
    };
    let (old, new) = (without('+'), without('-'));
    assert_eq!(source.matches(&old).count(), 1, "the diff must fit in one place:\n{diff}");
    format!("#![allow(dead_code)]\n{}", source.replace(&old, &new))
}

impl Stage {
    fn is_a_correct_solver(&self) -> bool {
        self.prints == TWO_BOARDS
    }
}

/// Builds a program whose arguments are a stage's index and, to call its `solve`, a size.
fn compile(stages: &[Stage]) -> PathBuf {
    let (mut modules, mut calls) = (String::new(), String::new());
    for (index, stage) in stages.iter().enumerate() {
        let source = stage.source.replace("fn main(", "pub fn main(").replace("fn solve(", "pub fn solve(");
        modules += &format!("mod stage{index} {{\n{source}}}\n");
        calls += &format!("[{index}] => stage{index}::main(),\n");
        if stage.is_a_correct_solver() {
            calls += &format!("[{index}, n] => print!(\"{{:?}}\", stage{index}::solve(n)),\n");
        }
    }
    let args = "std::env::args().skip(1).map(|arg| arg.parse().unwrap()).collect::<Vec<usize>>()";
    let source = format!("{modules}fn main() {{ match {args}[..] {{\n{calls}_ => unreachable!() }} }}");

    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("tutorial{EXE_SUFFIX}"));
    // No edition is named, because the tutorial's own command names none.
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let built = run(rustc.args(["-", "--deny=warnings", "-o"]).arg(&program), source.as_bytes());
    assert_eq!(built.status, 0, "{}", built.stderr);
    program
}

fn output(args: &[usize]) -> String {
    let result = run(Command::new(&*PROGRAM).args(args.iter().map(usize::to_string)), b"");
    assert_eq!(result.status, 0, "{result:?}");
    result.stdout.replace("\r\n", "\n")
}

#[test]
fn every_listing_prints_what_the_tutorial_says() {
    assert_eq!(STAGES.len(), 14);
    for (index, stage) in STAGES.iter().enumerate() {
        assert_eq!(output(&[index]), stage.prints, "{}", stage.heading);
    }
}

#[test]
fn the_six_solvers_are_right_at_other_sizes_too() {
    let solvers: Vec<_> =
        STAGES.iter().enumerate().filter(|(_, stage)| stage.is_a_correct_solver()).collect();
    assert_eq!(solvers.len(), 6);
    for n in 0..=8 {
        let expected = format!("{:?}", n_queens::solve_n_queens(n).unwrap());
        for (index, stage) in &solvers {
            assert_eq!(output(&[*index, n]), expected, "{}, n = {n}", stage.heading);
        }
    }
}
