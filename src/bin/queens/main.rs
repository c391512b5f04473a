//! The `queens` command. This file only wires: each command has a file of its own.

mod args;
mod check;
mod exit;
mod explain;
mod input;
mod interrupt;
mod one;
mod output;
mod progress;
mod puzzle;
mod show;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// List, count, explain and check solutions of the N-Queens puzzle
#[derive(Parser)]
#[command(name = "queens", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Explain(explain::Args),
    One(one::Args),
    Check(check::Args),
    Show(show::Args),
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return exit::after_usage(&error),
    };
    interrupt::watch();
    exit::after(match cli.command {
        Command::Solve(args) => solve::run(args),
        Command::Explain(args) => explain::run(args),
        Command::One(args) => one::run(args),
        Command::Check(args) => check::run(args),
        Command::Show(args) => show::run(args),
    })
}
