//! `queens explain`: show the backtracking, step by step. Each format has a file.

mod compare;
mod jsonl;
mod page;
mod text;
mod words;

use std::io::{self, BufWriter, Write};

use anyhow::ensure;
use n_queens::{Error, Method, Step, Steps, Trace};

use crate::args::{one_of, whole};
use crate::exit::{Status, say};
use crate::interrupt;
use crate::output::OutputArgs;

/// Where a trace stops on a terminal. All of n = 6 fits, and so does n = 8 to its first solution.
const TERMINAL_STEPS: u64 = 2000;

/// Show the backtracking, step by step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens explain 4                                Every step on the 4 x 4 board
  queens explain 8 --first --method bitmask       The way to the first solution
  queens explain 8 --format html -o queens.html   A page to play in a browser
  queens explain 8 --compare                      What each method saves")]
pub struct Args {
    /// The size of the board, from 0 to 32
    #[arg(value_parser = whole::<usize>, allow_negative_numbers = true)]
    n: usize,

    /// How to test a square
    #[arg(long, default_value_t = Method::Arrays, value_parser = one_of(Method::PLAIN, Method::name))]
    method: Method,

    /// How to write the steps; `html` is a page to play in a browser
    #[arg(short, long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// Stop after K steps [default on a terminal: 2000]
    #[arg(long, value_name = "K", value_parser = whole::<u64>, allow_negative_numbers = true)]
    max_steps: Option<u64>,

    /// Walk only the branch below these columns of the top rows, such as "1 3"
    #[arg(long, value_name = "COLUMNS", value_parser = start, allow_hyphen_values = true)]
    start: Option<Start>,

    /// Instead of the steps, print a table of each method's work
    #[arg(long, conflicts_with = "method")]
    compare: bool,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
    Html,
}

#[derive(Clone)]
struct Start(Vec<usize>);

/// Takes the columns with spaces or commas, and with the brackets of a printed list.
fn start(text: &str) -> Result<Start, &'static str> {
    let list = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
    let columns: Result<_, _> = list.replace(',', " ").split_whitespace().map(whole).collect();
    columns.map(Start).map_err(|_| "expected the columns of the top rows, counted from 0, such as \"1 3\"")
}

impl Args {
    fn start(&self) -> &[usize] {
        self.start.as_ref().map_or(&[], |start| &start.0)
    }

    /// The trace without `--max-steps`: each format applies that itself, to tell whether it cut.
    fn trace(&self) -> Trace {
        let trace = Trace::new(self.n).method(self.method).start(self.start().iter().copied());
        trace.first(self.first).cancel_on(interrupt::cancel())
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    ensure!(
        !args.compare || args.format == Format::Text,
        "--compare prints a table, and takes no other --format"
    );
    let mut output = args.output.open()?;
    let on_terminal = output.is_terminal();
    let limit = args.max_steps.unwrap_or(if on_terminal { TERMINAL_STEPS } else { u64::MAX });
    let mut out = BufWriter::with_capacity(1 << 16, &mut output);
    let cut = match args.format {
        Format::Text if args.compare => compare::write(&args, &mut out).map(|()| false)?,
        Format::Text => text::write(&args, limit, on_terminal, &mut out)?,
        Format::Jsonl => {
            each_step(args.trace().steps()?, limit, |step| writeln!(out, "{}", jsonl::Json(&step.action)))?
        }
        Format::Html => page::write(&args, &mut out)?,
    };
    out.flush()?;
    drop(out);
    output.finish()?;
    if args.format == Format::Html {
        if cut {
            say(page::cut_notice());
        }
        if on_terminal {
            say("That is a page for a browser. Save it with -o queens.html, and open the file.");
        }
    } else if cut && args.max_steps.is_none() {
        say(format!(
            "A terminal shows the first {} steps. To see more, give --max-steps K, or pipe the trace into `less`.",
            words::grouped(TERMINAL_STEPS)
        ));
    }
    Ok(Status::Done)
}

/// Passes up to `limit` steps to `visit`, and returns whether there were more.
fn each_step(
    mut steps: Steps,
    limit: u64,
    mut visit: impl FnMut(Step) -> io::Result<()>,
) -> Result<bool, Error> {
    for (_, step) in (0..limit).zip(&mut steps) {
        if interrupt::happened() {
            return Err(Error::Cancelled);
        }
        visit(step)?;
    }
    Ok(steps.next().is_some())
}
