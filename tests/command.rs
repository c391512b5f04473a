//! What all commands share: help, errors, output files, closed pipes and signals.
#![cfg(feature = "cli")]

mod common;

use std::fs;
use std::io::Read;
use std::process::Stdio;

use common::command::{command, queens, run};

const COMMANDS: [&str; 9] =
    ["solve", "count", "merge", "one", "explain", "check", "show", "completions", "man"];

#[test]
fn every_command_has_examples_a_completion_and_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(command("man").arg(folder.path()), b"").status, 0);
    let (bare, completions) = (queens(""), queens("completions bash").stdout);
    for name in COMMANDS {
        let help = queens(&format!("{name} --help")).stdout;
        assert!(
            help.split_once("Examples:").unwrap().1.matches(&format!("queens {name} ")).count() >= 2,
            "{help}"
        );
        assert!(bare.stderr.contains(name) && completions.contains(name), "{name}");
        assert!(
            fs::read_to_string(folder.path().join(format!("queens-{name}.1"))).unwrap().contains("Examples")
        );
    }
    queens("8").assert_refused("queens solve 8");
}

#[test]
fn a_bad_size_or_option_gets_one_clear_error() {
    for name in ["solve", "count", "one", "explain"] {
        for size in ["-1", "4.5", "eight"] {
            queens(&format!("{name} {size}")).assert_refused("whole number");
        }
        queens(&format!("{name} 99999999999999999999")).assert_refused("too large");
        queens(&format!("{name} 18446744073709551615")).assert_refused("too large");
    }
    for name in ["solve", "count", "explain"] {
        queens(&format!("{name} 33")).assert_refused("0 to 32");
    }
    let lacking = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    for name in ["solve 8", "count 8", "one 8", "check -n 8"] {
        queens(&format!("{name} --threads 0")).assert_refused("0 threads");
        queens(&format!("{name} --simd {lacking}")).assert_refused("this CPU lacks");
    }
    queens("solve 27 --format chess").assert_refused("0 to 26");
    queens("solve 11 --format svg").assert_refused("--limit");
    queens("solve 8 --method split").assert_refused("vector");
}

#[test]
fn no_solution_is_an_answer_and_not_an_error() {
    let (list, count) = (queens("solve 3 --format json"), queens("count 3"));
    assert_eq!((list.status, &*list.stdout, count.status, &*count.stdout), (0, "[]\n", 0, "0\n"));
    assert!(list.stderr.contains("no way"));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for args in ["solve 20", "explain 30", "one 1000000", "solve 40 --block 0,0 --order any"] {
        let mut child = command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{args}");
    }
}

#[test]
fn an_output_file_appears_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |args| run(command(args).current_dir(&folder), b"");
    // This search would never end, so the error came before it.
    in_folder("solve 30 -o missing/list.txt").assert_refused("missing/list.txt");
    in_folder("solve 30 -o .").assert_refused("cannot write");

    assert_eq!(in_folder("solve 4 --format columns -o list.txt").stdout, "");
    in_folder("solve 11 --format svg -o list.txt").assert_refused("--limit");
    assert_eq!(in_folder("one 3 -o list.txt").status, 1);
    assert_eq!(in_folder("solve 1 -o -").stdout, "Q\n");
    assert_eq!(fs::read_to_string(folder.path().join("list.txt")).unwrap(), "1 3 0 2\n2 0 3 1\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::common::command::{signal, wait_until};
    use super::*;

    #[test]
    fn an_output_file_keeps_its_mode_and_its_links() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        symlink("file", &link).unwrap();
        assert_eq!(run(command("solve 1 -o").arg(&link), b"").status, 0);
        assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == "Q\n");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_an_error() {
        for args in ["solve 8", "one 8", "explain 4"] {
            queens(&format!("{args} -o /dev/full")).assert_refused("No space left");
        }
        let full = fs::File::create("/dev/full").unwrap();
        assert_eq!(command("count 8").stdout(full).output().unwrap().status.code(), Some(2));
    }

    #[test]
    fn a_signal_leaves_the_old_file_and_nothing_else() {
        for (name, status) in [("INT", 130), ("TERM", 143)] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("list.txt");
            fs::write(&file, "old").unwrap();
            let mut child = command("solve 30 --format columns -o").arg(&file).spawn().unwrap();
            let files = || fs::read_dir(&folder).unwrap().map(|file| file.unwrap().metadata().unwrap().len());
            wait_until(|| files().any(|len| len > 3));
            signal(&child, name);
            assert_eq!(child.wait().unwrap().code(), Some(status));
            assert_eq!((fs::read_to_string(&file).unwrap().as_str(), files().count()), ("old", 1));
        }
    }
}
