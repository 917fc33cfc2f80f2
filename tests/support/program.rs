//! Running the `counterpoint` executable.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::folder::Folder;

const BUILT: &str = env!("CARGO_BIN_EXE_counterpoint");

/// The executable to test: the one that was built with the tests, unless another is named.
fn program() -> OsString {
    std::env::var_os("COUNTERPOINT_PROGRAM").unwrap_or(BUILT.into())
}

/// The executable, with no display and with `home` in place of all the user's folders.
pub fn command(home: &Path) -> Command {
    at_home(Command::new(program()), home)
}

/// The same for the one that was built with the tests, for another to be held against.
pub fn built(home: &Path) -> Command {
    at_home(Command::new(BUILT), home)
}

/// The same, bound by permissions even if it is root's, and with `room` bytes for each file. A write
/// past that fails, as on a full disk.
#[cfg(target_os = "linux")]
pub fn hampered(home: &Path, room: Option<u64>) -> Command {
    const UNPRIVILEGED: [&str; 2] = ["--bounding-set=-dac_override", "--inh-caps=-dac_override"];
    let room = room.map_or("unlimited".into(), |bytes| bytes.to_string());
    let mut command = Command::new("prlimit");
    command.arg(format!("--fsize={room}:"));
    if Command::new("setpriv")
        .args(UNPRIVILEGED)
        .arg("true")
        .output()
        .is_ok_and(|run| run.status.success())
    {
        command.arg("setpriv").args(UNPRIVILEGED);
    }
    command.arg(program());
    at_home(command, home)
}

fn at_home(mut command: Command, home: &Path) -> Command {
    command.env("HOME", home);
    for kind in ["CONFIG_HOME", "DATA_HOME", "STATE_HOME", "CACHE_HOME", "RUNTIME_DIR"] {
        command.env(format!("XDG_{kind}"), home);
    }
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command.env("TMPDIR", home).env("COUNTERPOINT_RELAY", "none");
    command
}

/// How a run ended.
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs the executable in `folder`.
    pub fn new(folder: &Path, arguments: &[&str]) -> Self {
        let home = TempDir::new().unwrap();
        Self::of(command(home.path()).current_dir(folder).args(arguments))
    }

    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0, &[])
    }

    /// The input is at fault, and the error says each of `phrases`.
    #[track_caller]
    pub fn fails(self, phrases: &[&str]) -> Self {
        self.exits(1, phrases)
    }

    #[track_caller]
    pub fn exits(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{self}");
        assert!(!self.stderr.contains("panicked"), "{self}");
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "the error does not say {phrase:?}\n{self}");
        }
        self
    }

    /// The last line of standard output.
    pub fn summary(&self) -> &str {
        self.stdout.lines().last().unwrap_or_default()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--- stdout\n{}--- stderr\n{}", self.stdout, self.stderr)
    }
}

impl Folder {
    /// Runs the executable in the module's folder.
    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::new(&self.top(), arguments)
    }

    /// Loads the module, by way of drawing a small picture of it.
    pub fn load(&self) -> Run {
        self.run(&["render", ".", "-o", "../out.png", "--size", "16x16"])
    }

    /// Runs `body` as the module's one fixture, with the first board as `map`. It must pass.
    #[track_caller]
    pub fn passes(&self, body: &str) -> Run {
        let source = format!("fixture('it', function(t) local map = game:board() {body}\nend)");
        let run = self.write("fixtures/it.luau", source).run(&["test", "."]).succeeds();
        assert_eq!(run.summary(), "1 passed, 0 failed");
        run
    }
}
