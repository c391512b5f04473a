//! The trace as one page that needs no other file: the assets of this folder, and the steps.
//!
//! The scripts only draw. Every step, read and write comes from the library, under all six methods.

mod data;

use std::io::Write;

use n_queens::Error;

use super::Args;
use super::words::grouped;

/// All of n = 9 fits, in a few megabytes.
const MAX_STEPS: u64 = 100_000;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");

/// The scripts share one scope, and each uses only those before it.
const SCRIPTS: [&str; 9] = [
    include_str!("dom.js"),
    include_str!("trace.js"),
    include_str!("board.js"),
    include_str!("state.js"),
    include_str!("story.js"),
    include_str!("tree.js"),
    include_str!("solutions.js"),
    include_str!("player.js"),
    include_str!("main.js"),
];

/// Writes the page, and returns whether the trace was too long for it.
pub fn write(args: &Args, out: &mut impl Write) -> Result<bool, Error> {
    let asked = args.max_steps.unwrap_or(u64::MAX);
    let recording = data::Recording::new(&args.trace(), asked.min(MAX_STEPS))?;
    let too_long = recording.cut && asked > MAX_STEPS;
    let notice = match recording.cut {
        true if too_long => cut_notice(),
        true => format!("This trace stops early, as `--max-steps {asked}` asked."),
        false => String::new(),
    };
    let page = TEMPLATE
        .replace("/* style */", STYLE)
        .replace("/* scripts */", &SCRIPTS.join("\n"))
        .replace("/* trace */", &recording.to_json(args, &notice));
    out.write_all(page.as_bytes())?;
    Ok(too_long)
}

pub fn cut_notice() -> String {
    format!(
        "The trace is cut after {} steps, the most that a page holds. Choose a part of it with `--first` or `--start`.",
        grouped(MAX_STEPS)
    )
}
