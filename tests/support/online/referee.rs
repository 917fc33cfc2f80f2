//! A running `counterpoint serve`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use counterpoint_net::{BlockingGuest, Invitation};
use tempfile::TempDir;

use super::guests::join;
use crate::support::program;

/// It is killed when it is dropped.
pub struct Referee {
    process: Option<Child>,
    program: fn(&Path) -> Command,
    home: TempDir,
    module: PathBuf,
    /// The URL of a relay to use, in place of a fixed address.
    relay: Option<String>,
    /// As they were last printed, by the name of their seat.
    pub invitations: BTreeMap<String, Invitation>,
}

impl Referee {
    pub fn start(module: &Path, arguments: &[&str]) -> Self {
        Self::at(TempDir::new().unwrap(), None, module, arguments)
    }

    /// One that keeps its data in `home`.
    pub fn at(home: TempDir, relay: Option<String>, module: &Path, arguments: &[&str]) -> Self {
        Self::of(program::command, home, relay, module, arguments)
    }

    /// The same with another executable.
    pub fn of(
        program: fn(&Path) -> Command,
        home: TempDir,
        relay: Option<String>,
        module: &Path,
        arguments: &[&str],
    ) -> Self {
        let (module, invitations) = (module.into(), BTreeMap::new());
        let mut referee = Self { process: None, program, home, module, relay, invitations };
        referee.restart(arguments);
        referee
    }

    /// The command that starts it.
    pub fn command(&self) -> Command {
        let mut command = (self.program)(self.home.path());
        command.arg("serve").arg(&self.module).arg("--data").arg(self.data());
        match &self.relay {
            Some(relay) => command.env("COUNTERPOINT_RELAY", relay),
            None => command.args(["--listen", "127.0.0.1:0"]),
        };
        command
    }

    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().and_then(|()| process.wait()).unwrap();
        }
    }

    /// Kills it, starts it again on the same data, and waits until it is ready.
    pub fn restart(&mut self, arguments: &[&str]) {
        self.kill();
        let log = File::options().create(true).append(true).open(self.home.path().join("log"));
        let process =
            self.command().args(arguments).stdout(Stdio::piped()).stderr(log.unwrap()).spawn();
        let output = self.process.insert(process.unwrap()).stdout.as_mut().unwrap();
        let mut lines = BufReader::new(output).lines().map(Result::unwrap);
        let mut next = || lines.next().filter(|line| line != "ready");
        let invitation = |line: String| {
            let (seat, invitation) = line.split_once(' ').unwrap();
            (seat.to_owned(), invitation.parse().unwrap())
        };
        self.invitations = std::iter::from_fn(&mut next).map(invitation).collect();
        assert!(self.invitations.contains_key("observer"), "{}", self.log());
    }

    pub fn invitation(&self, seat: &str) -> Invitation {
        self.invitations[seat].clone()
    }

    #[track_caller]
    pub fn join(&self, seat: &str) -> BlockingGuest {
        join(self.invitation(seat)).unwrap_or_else(|problem| panic!("{problem}\n{}", self.log()))
    }

    pub fn data(&self) -> PathBuf {
        self.home.path().join("data")
    }

    /// What it has written to standard error, over all its runs.
    pub fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    /// Its folder under `/proc`.
    pub fn process(&self) -> PathBuf {
        format!("/proc/{}", self.process.as_ref().unwrap().id()).into()
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        self.kill();
    }
}
