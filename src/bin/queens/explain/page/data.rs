//! The steps of all six methods as JSON, in the shape that `trace.js` describes.
//!
//! A long trace repeats a few thousand distinct values. Each is stored once and named by its index.

use std::collections::HashMap;
use std::hash::Hash;

use n_queens::{Action, Entry, Error, Method, Step, Trace};
use serde_json::{Value, json};

use crate::explain::words::{FailedTest, scope};
use crate::explain::{Args, each_step, jsonl};

/// The distinct values of a list, in the order in which they first came.
struct Pool<T>(HashMap<T, usize>);

impl<T: Hash + Eq> Pool<T> {
    fn new() -> Self {
        Self(HashMap::new())
    }

    fn index(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }

    fn into_values(self) -> impl Iterator<Item = T> {
        let mut values: Vec<_> = self.0.into_iter().collect();
        values.sort_unstable_by_key(|&(_, index)| index);
        values.into_iter().map(|(value, _)| value)
    }
}

pub struct Recording {
    /// Whether the trace goes on after the recorded steps.
    pub cut: bool,
    distinct: Pool<Step>,
    /// Each method's steps, as indices into `distinct`.
    methods: serde_json::Map<String, Value>,
}

impl Recording {
    pub fn new(trace: &Trace, limit: u64) -> Result<Self, Error> {
        let mut recording = Self { cut: false, distinct: Pool::new(), methods: serde_json::Map::new() };
        for &method in Method::PLAIN {
            let mut steps = Vec::new();
            recording.cut = each_step(trace.clone().method(method).steps()?, limit, |step| {
                steps.push(recording.distinct.index(step));
                Ok(())
            })?;
            recording.methods.insert(method.to_string(), steps.into());
        }
        Ok(recording)
    }

    pub fn into_json(self, args: &Args, notice: &str) -> Value {
        let mut parts = Parts { actions: Pool::new(), entries: Pool::new(), causes: Pool::new() };
        let steps: Value = self.distinct.into_values().map(|step| parts.pack(step)).collect();
        json!({
            "n": args.n,
            "method": args.method.name(),
            "scope": scope(args),
            "start": args.start(),
            "notice": notice,
            "actions": parts.actions.into_values().map(action).collect::<Value>(),
            "entries": parts.entries.into_values().map(entry).collect::<Value>(),
            "causes": parts.causes.into_values().collect::<Value>(),
            "steps": steps,
            "methods": self.methods,
        })
    }
}

/// What the distinct steps are made of.
struct Parts {
    actions: Pool<Action>,
    entries: Pool<Entry>,
    causes: Pool<Value>,
}

impl Parts {
    fn pack(&mut self, step: Step) -> Value {
        let mut indices =
            |entries: Vec<Entry>| entries.into_iter().map(|entry| self.entries.index(entry)).collect();
        let (reads, writes): (Value, Value) = (indices(step.reads), indices(step.writes));
        let cause = match (&step.action, step.cause) {
            (&Action::Reject(square, _), Some(cause)) => {
                let (queen, line) = (cause.attack.queen, cause.attack.line);
                let (entry, test) = (self.entries.index(cause.entry), FailedTest(square, cause).to_string());
                Some(self.causes.index(json!([entry, test, queen.row, queen.col, line.name()])))
            }
            _ => None,
        };
        json!([self.actions.index(step.action), reads, writes, cause])
    }
}

fn action(action: Action) -> Value {
    let mut line = Vec::new();
    jsonl::write_action(&action, &mut line).expect("memory can be written");
    serde_json::from_slice(&line).expect("a step is JSON")
}

fn entry(entry: Entry) -> Value {
    let (kind, index, value) = match entry {
        Entry::Queen { row, col } => ("queens", json!(row), json!(col)),
        Entry::Cell { square, mark } => ("grid", json!(square.to_string()), json!(mark == 'Q')),
        Entry::Key { key, taken, .. } => ("set", json!(key), json!(taken)),
        Entry::Flag { index, taken, .. } => ("flags", json!(index), json!(taken)),
        Entry::Word { bits, .. } => ("word", Value::Null, json!(bits)),
        _ => unreachable!("the command knows every entry of its own library"),
    };
    json!({ "kind": kind, "name": entry.name(), "index": index, "value": value })
}
