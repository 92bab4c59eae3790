//! What a datagram holds, and how it proves who sent it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::message::plain;

/// The release, and after the `+` the number of the protocol.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+1");
/// A longer one is dropped. Ours stay under the 1,280 bytes that every route carries.
pub const LONGEST_PACKET: usize = 2048;

pub type Key = [u8; 32];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Host,
    Guest,
    Spectator,
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Host => "the host",
            Self::Guest => "the guest",
            Self::Spectator => "the spectator",
        })
    }
}

/// Names one visit. It is random, so nobody who cannot see the packets can answer for either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub number: [u8; 16],
    pub role: Role,
}

/// `Knock` and `Refusal::Version` must keep their form, so that any two releases can say why they cannot play.
#[derive(Debug, Serialize, Deserialize)]
pub enum Packet {
    /// It is padded to be longer than any answer, so that a forged sender gains nothing.
    Knock {
        ticket: Ticket,
        version: String,
        padding: [Key; 2],
    },
    Refusal {
        ticket: Ticket,
        refusal: Refusal,
    },
    Challenge {
        ticket: Ticket,
        challenge: Key,
    },
    Sealed {
        ticket: Ticket,
        seal: Key,
        body: Vec<u8>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    /// With the host's.
    Version(String),
    Password,
    Full,
}

impl Refusal {
    pub fn explain(&self, role: Role) -> String {
        match self {
            Self::Version(version) => format!("the host has statedef {}, and this is {VERSION}", plain(version)),
            Self::Password => "the password is not the host's".into(),
            Self::Full if role == Role::Guest => "the host already has a guest, but you can spectate".into(),
            Self::Full => "the host has no room for another spectator".into(),
        }
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).unwrap_or_default()
}

pub fn password_key(password: &str) -> Key {
    blake3::derive_key("statedef online password", password.as_bytes())
}

/// What nobody can work out without the key.
pub fn sign(key: &Key, value: &impl Serialize) -> blake3::Hash {
    blake3::keyed_hash(key, &encode(value))
}
