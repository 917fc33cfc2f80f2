//! Runs the `counterpoint.exe` that lies beside it, and waits for that to end.
//!
//! A Windows prompt does not wait for a program that opens windows, and so loses its exit status.
//! Packages have this one as `counterpoint.com`, which a prompt prefers to the `.exe`.

use std::env;
use std::process::{Command, exit};

fn main() {
    let run = |own: std::path::PathBuf| {
        Command::new(own.with_file_name("counterpoint.exe")).args(env::args_os().skip(1)).status()
    };
    match env::current_exe().and_then(run) {
        Ok(status) => exit(status.code().unwrap_or(1)),
        Err(error) => {
            eprintln!(
                "cannot run counterpoint.exe: {error}\n  help: keep it in this program's folder"
            );
            exit(1)
        }
    }
}
