//! A host's key and the secret of each seat, which are kept so that invitations last.

use std::fs;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::path::PathBuf;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_files::{create_private_folder, write_privately};
use counterpoint_net::HostKey;
use serde::{Deserialize, Serialize};

/// What a seat's invitation is called. In a module with no seats, every player has the same.
pub fn seat_name(seat: &Seat) -> String {
    match seat {
        Seat::Solitaire => "player".into(),
        // Its invitation shows its secrets, and must not be taken for the one that anybody may have.
        Seat::Named(name) if name.eq_ignore_ascii_case("observer") => format!("seat:{name}"),
        _ => seat.to_string(),
    }
}

#[derive(Serialize, Deserialize)]
pub(in crate::host) struct Invitations {
    pub key: HostKey,
    secrets: Vec<(Seat, u128)>,
    /// Whether the game was being hosted when this was written, so that it is again after a crash.
    pub is_on: bool,
    /// The only address that it was hosted at.
    pub listen: Option<SocketAddr>,
    #[serde(skip)]
    pub file: PathBuf,
}

/// The seats that can be invited to a game of a module with these.
pub(super) fn invited(seats: &[Id]) -> Vec<Seat> {
    let players = seats.iter().cloned().map(Seat::Named);
    players.chain(seats.is_empty().then_some(Seat::Solitaire)).chain([Seat::Observer]).collect()
}

impl Invitations {
    /// Those in a file, or new ones if there is none.
    pub fn read(file: PathBuf) -> Result<Self, Problem> {
        let unreadable = |why: &dyn std::fmt::Display| {
            Problem::new(format!("cannot read the invitations in {}: {why}", file.display()))
                .with_remedy("put a copy of that file back, or delete it and invite everyone again")
        };
        let own = match fs::read(&file) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|error| unreadable(&error))?,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(unreadable(&error)),
            Err(_) => {
                let (secrets, is_on, listen, file) = Default::default();
                Self { key: HostKey::generate(), secrets, is_on, listen, file }
            }
        };
        Ok(Self { file, ..own })
    }

    pub fn write(&self) -> Result<(), Problem> {
        // A folder that cannot be made shows in the write.
        let _ = self.file.parent().map(create_private_folder);
        write_privately(
            &self.file,
            &serde_json::to_vec(self).expect("plain data is written to memory"),
        )
    }

    /// Gives a secret to each seat that has none.
    pub fn cover(&mut self, seats: &[Id]) -> Result<(), Problem> {
        let mut new = invited(seats);
        new.retain(|seat| self.secret(seat).is_none());
        self.secrets.extend(new.iter().map(|seat| (seat.clone(), rand::random())));
        if new.is_empty() { Ok(()) } else { self.write() }
    }

    /// Gives a seat another secret, so that its invitation no longer works.
    pub fn withdraw(&mut self, seat: &Seat) -> Result<(), Problem> {
        self.secrets.iter_mut().filter(|(own, _)| own == seat).for_each(|it| it.1 = rand::random());
        self.write()
    }

    pub fn secret(&self, seat: &Seat) -> Option<u128> {
        self.secrets.iter().find(|(own, _)| own == seat).map(|(_, secret)| *secret)
    }

    pub fn seat(&self, secret: u128) -> Option<&Seat> {
        self.secrets.iter().find(|(_, own)| *own == secret).map(|(seat, _)| seat)
    }
}
