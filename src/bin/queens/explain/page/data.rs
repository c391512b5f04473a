//! The steps of all six methods as JSON, in the shape that `trace.js` describes.
//!
//! A long trace repeats the same values again and again. Each is stored once and named by its index.

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;

use n_queens::{Action, Entry, Error, FailedTest, Method, Square, Step, Trace};
use serde_json::json;

use crate::explain::words::{TestInWords, scope};
use crate::explain::{Args, each_step, jsonl};

/// The distinct values of a list, in the order in which they first came.
struct Pool<T>(HashMap<T, usize>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Hash + Eq> Pool<T> {
    fn index(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }

    fn to_json<J: Display>(&self, to_json: impl Fn(&T) -> J) -> String {
        let mut values = vec![String::new(); self.0.len()];
        for (value, &index) in &self.0 {
            values[index] = to_json(value).to_string();
        }
        format!("[{}]", values.join(","))
    }
}

/// A step's action, reads, writes and cause, as indices.
type PackedStep = (usize, Vec<usize>, Vec<usize>, Option<usize>);

#[derive(Default)]
pub struct Recording {
    /// Whether the trace goes on after the recorded steps.
    pub cut: bool,
    actions: Pool<Action>,
    entries: Pool<Entry>,
    /// With the rejected square, and the index of the entry that failed.
    causes: Pool<(FailedTest, Square, usize)>,
    steps: Pool<PackedStep>,
    methods: Vec<(Method, Vec<usize>)>,
}

impl Recording {
    pub fn new(trace: &Trace, limit: u64) -> Result<Self, Error> {
        let mut recording = Self::default();
        for &method in Method::PLAIN {
            let mut steps = Vec::new();
            recording.cut = each_step(trace.clone().method(method).steps()?, limit, |step| {
                steps.push(recording.index(step));
                Ok(())
            })?;
            recording.methods.push((method, steps));
        }
        Ok(recording)
    }

    fn index(&mut self, step: Step) -> usize {
        let [reads, writes] = [step.reads, step.writes]
            .map(|entries| entries.iter().map(|&entry| self.entries.index(entry)).collect());
        let cause = match (&step.action, step.failed_test) {
            (&Action::Reject(square, _), Some(cause)) => {
                Some(self.causes.index((cause, square, self.entries.index(cause.entry))))
            }
            _ => None,
        };
        self.steps.index((self.actions.index(step.action), reads, writes, cause))
    }

    /// The parts become text one by one: as a single JSON tree they would take far more memory.
    pub fn to_json(&self, args: &Args, notice: &str) -> String {
        let methods = self.methods.iter().map(|(method, steps)| (method.name(), json!(steps).to_string()));
        object([
            ("n", args.n.to_string()),
            ("method", json!(args.method.name()).to_string()),
            ("scope", json!(scope(args)).to_string()),
            ("start", json!(args.start()).to_string()),
            ("notice", json!(notice).to_string()),
            ("actions", self.actions.to_json(|action| jsonl::Json(action).to_string())),
            ("entries", self.entries.to_json(entry)),
            ("causes", self.causes.to_json(cause)),
            ("steps", self.steps.to_json(|step| json!(step))),
            ("methods", object(methods)),
        ])
    }
}

fn object(fields: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let fields: Vec<_> = fields.into_iter().map(|(name, json)| format!(r#""{name}":{json}"#)).collect();
    format!("{{{}}}", fields.join(","))
}

fn cause(&(cause, square, entry): &(FailedTest, Square, usize)) -> serde_json::Value {
    let (queen, line) = (cause.attack.queen, cause.attack.line);
    json!([entry, TestInWords(square, cause).to_string(), queen.row, queen.col, line.name()])
}

fn entry(entry: &Entry) -> serde_json::Value {
    let (kind, index, value) = match *entry {
        Entry::Queen { row, col } => ("queens", json!(row), json!(col)),
        Entry::Cell { square, mark } => ("grid", json!(square.to_string()), json!(mark == 'Q')),
        Entry::Key { key, taken, .. } => ("set", json!(key), json!(taken)),
        Entry::Flag { index, taken, .. } => ("flags", json!(index), json!(taken)),
        Entry::Word { bits, .. } => ("word", json!(null), json!(bits)),
        _ => unreachable!("the command knows every entry of its own library"),
    };
    json!({ "kind": kind, "name": entry.name(), "index": index, "value": value })
}
