//! Where results go: standard output, a device or pipe, or a file that appears whole or not at all.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use n_queens::{Error, Format};
use tempfile::TempPath;

use crate::args::is_dash;
use crate::exit::with_advice;
use crate::interrupt;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to FILE, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// Opens the destination, so that an unwritable one fails before the work starts.
    pub fn open(&self) -> anyhow::Result<Output> {
        match self.output.as_deref().filter(|&path| !is_dash(path)) {
            None => Ok(Output::stdout()),
            Some(path) => {
                let name = path.display().to_string();
                let sink = open_path(path).with_context(|| format!("cannot write to {name}"))?;
                Ok(Output { name, sink })
            }
        }
    }
}

/// Writes a short result and a newline to standard output.
pub fn print(result: impl Display) -> anyhow::Result<()> {
    let mut out = Output::stdout();
    writeln!(out, "{result}")?;
    out.finish()
}

/// An unbuffered destination. A file takes its place only at [`Output::finish`].
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout(io::Stdout),
    Direct(File),
    Replacement { file: File, temporary: TempPath, target: PathBuf },
}

impl Output {
    pub fn stdout() -> Self {
        Self { name: "standard output".into(), sink: Sink::Stdout(io::stdout()) }
    }

    pub fn is_terminal(&self) -> bool {
        match &self.sink {
            Sink::Stdout(stdout) => stdout.is_terminal(),
            Sink::Direct(file) => file.is_terminal(),
            Sink::Replacement { .. } => false,
        }
    }

    /// Puts the finished file in place. Without this call the old one stays.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        if let Sink::Replacement { file, temporary, target } = self.sink {
            let context = || format!("cannot write to {}", self.name);
            file.sync_all().with_context(context)?;
            drop(file);
            if interrupt::happened() {
                return Err(Error::Cancelled.into());
            }
            temporary.persist(target).map_err(|failure| failure.error).with_context(context)?;
        }
        Ok(())
    }

    /// Does `action` on the destination, and names that in any error.
    fn attempt<T>(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.sink {
            Sink::Stdout(stdout) => action(stdout),
            Sink::Direct(file) | Sink::Replacement { file, .. } => action(file),
        };
        result
            .map_err(|error| io::Error::new(error.kind(), format!("cannot write to {}: {error}", self.name)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|sink| sink.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|sink| sink.flush())
    }
}

fn open_path(path: &Path) -> io::Result<Sink> {
    // Opening the old file changes nothing, and shows whether we may write to it.
    let permissions = match OpenOptions::new().append(true).open(path) {
        Ok(old) if !old.metadata()?.is_file() || names_a_descriptor(path) => return Ok(Sink::Direct(old)),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound && !names_a_folder(path) => None,
        Err(error) => return Err(error),
    };
    let target = links(path).last().unwrap_or_else(|| path.to_owned());
    let folder = target.parent().unwrap_or(Path::new("."));
    // Creating it ourselves gives a new file the umask's mode, and an error without the random name.
    let create = |path: &Path| File::create_new(path);
    let (file, temporary) = tempfile::Builder::new().prefix(".queens-").make_in(folder, create)?.into_parts();
    let unfinished = temporary.to_path_buf();
    interrupt::if_ended(|| _ = fs::remove_file(unfinished));
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Ok(Sink::Replacement { file, temporary, target })
}

/// `path`, and each path that a symbolic link leads to from there. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(Some(path.to_owned()), |link| Some(link.parent()?.join(fs::read_link(link).ok()?)))
}

/// `/dev/stdout` may lead to a file that the shell holds open, which must not be replaced.
fn names_a_descriptor(path: &Path) -> bool {
    cfg!(unix) && links(path).any(|link| link.starts_with("/dev/fd") || link.starts_with("/proc/self/fd"))
}

fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Points to the format that takes every size, if the board is too large for `format`.
pub fn with_format_advice(error: Error, format: Format) -> anyhow::Error {
    match error {
        Error::TooLarge { limit, .. } if limit == format.max_n() => {
            with_advice(error, "Try --format columns.")
        }
        error => error.into(),
    }
}
