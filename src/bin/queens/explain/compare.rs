//! `--compare`: one table of the six methods' work on the same search.

use std::io::Write;
use std::time::Duration;

use anyhow::anyhow;
use n_queens::Method;

use super::Args;
use super::words::{counted, grouped, scope};
use crate::exit::with_advice;

/// All of n = 13 fits, and takes some seconds. `--max-steps` sets another limit.
const MAX_STEPS: u64 = 100_000_000;

pub fn write(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    // The fastest method goes first, to find out quickly whether the others would ever end.
    let trace = args.trace().max_steps(args.max_steps.unwrap_or(MAX_STEPS + 1));
    let bitmask = trace.clone().method(Method::Bitmask).cost()?;
    if args.max_steps.is_none() && bitmask.steps > MAX_STEPS {
        let problem = anyhow!("this search is too long to compare: it has over {} steps", grouped(MAX_STEPS));
        return Err(with_advice(
            problem,
            "Try n up to 13, or a part of the search with --first, --start or --max-steps.",
        ));
    }
    let (steps, solutions) = (counted(bitmask.steps, "step"), counted(bitmask.solutions, "solution"));
    writeln!(out, "Six methods on {}: {steps}, {solutions}.\n", scope(args))?;
    write_row(["method", "tried", "placed", "examined", "", "time"], out)?;
    for &method in Method::PLAIN {
        out.flush()?;
        let cost = if method == Method::Bitmask { bitmask } else { trace.clone().method(method).cost()? };
        let [tried, placed, examined] = [cost.tried, cost.placed, cost.examined].map(grouped);
        write_row([method.name(), &tried, &placed, &examined, examines(method), &time(cost.time)], out)?;
    }
    Ok(writeln!(
        out,
        "\nAll six try the same squares and place the same queens. They differ in what a test costs."
    )?)
}

fn write_row(
    [method, tried, placed, examined, what, time]: [&str; 6],
    out: &mut impl Write,
) -> std::io::Result<()> {
    writeln!(out, "{method:<8} {tried:>12} {placed:>11} {examined:>14} {what:<14} {time:>13}")
}

fn examines(method: Method) -> &'static str {
    match method {
        Method::Scan => "cells",
        Method::Sets => "keys",
        Method::Pairwise => "queens",
        Method::Columns => "flags, queens",
        Method::Bitmask => "words",
        _ => "flags",
    }
}

/// Every row has the same unit, so that the digits line up.
fn time(time: Duration) -> String {
    format!("{:.4} ms", time.as_secs_f64() * 1e3)
}
