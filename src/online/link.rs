//! The way to one peer: a stream of messages that survives loss, and beside it ggrs's packets, which need not.
//!
//! Each tick's packet repeats the start of what is not yet acknowledged, so nothing ever waits for a timer.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::message::{Farewell, Message};
use super::packet::{Key, Packet, Role, Ticket, encode, sign};

const BYTES_IN_A_PACKET: usize = 700;
/// Nothing more is taken from a peer until some has been read, so it is also the longest message.
const MOST_UNREAD: usize = 1 << 16;
const MOST_PARCELS: usize = 64;
/// How long a closed link waits for its last words to be acknowledged, and how long it then answers for the peer's.
const LINGER_TICKS: [u32; 2] = [120, 10];
const LONGEST_PING: u32 = 9999;

/// One of ggrs's messages, with the seed of its match.
pub type Parcel = (u32, Vec<u8>);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Body {
    pub acknowledged: u64,
    pub offset: u64,
    pub stream: Vec<u8>,
    /// The sender's milliseconds, and the last that it had from the receiver.
    pub clock: u32,
    pub echo: Option<u32>,
    pub parcels: Vec<Parcel>,
}

pub struct Link {
    pub address: SocketAddr,
    pub ticket: Ticket,
    /// The peer's.
    pub role: Role,
    key: Key,
    /// What is not yet acknowledged, and how much has been.
    outgoing: VecDeque<u8>,
    sent: u64,
    unread: VecDeque<u8>,
    received: u64,
    pub parcels_in: Vec<Parcel>,
    pub parcels_out: Vec<Parcel>,
    opened: Instant,
    echo: Option<u32>,
    /// There and back, in milliseconds.
    pub ping: Option<f32>,
    pub is_answered: bool,
    pub silent_ticks: u32,
    /// Once it is closed, the ticks since anything was acknowledged.
    lingered: Option<u32>,
    /// How many ticks of this match a spectator has been sent, once it has been sent the offer.
    pub shown: Option<usize>,
}

/// What came is no message.
#[derive(Debug)]
pub struct Garbled;

impl Link {
    pub fn new(address: SocketAddr, ticket: Ticket, role: Role, key: Key) -> Self {
        Self {
            address,
            ticket,
            role,
            key,
            outgoing: VecDeque::new(),
            sent: 0,
            unread: VecDeque::new(),
            received: 0,
            parcels_in: Vec::new(),
            parcels_out: Vec::new(),
            opened: Instant::now(),
            echo: None,
            ping: None,
            is_answered: false,
            silent_ticks: 0,
            lingered: None,
            shown: None,
        }
    }

    pub fn send(&mut self, message: &Message) {
        self.outgoing.extend(encode(message));
    }

    #[cfg(any(test, fuzzing))]
    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.outgoing.extend(bytes);
    }

    pub fn next_message(&mut self) -> Result<Option<Message>, Garbled> {
        let bytes = self.unread.make_contiguous();
        match postcard::take_from_bytes(bytes).map(|(message, rest)| (message, bytes.len() - rest.len())) {
            Ok((message, length)) => {
                self.unread.drain(..length);
                Ok(Some(message))
            }
            Err(postcard::Error::DeserializeUnexpectedEnd) if self.unread.len() < MOST_UNREAD => Ok(None),
            Err(_) => Err(Garbled),
        }
    }

    pub fn unread_bytes(&self) -> usize {
        self.unread.len()
    }

    /// Whether more would go out soon.
    pub fn has_room(&self) -> bool {
        self.outgoing.len() < 4 * BYTES_IN_A_PACKET
    }

    pub fn close(&mut self, farewell: Farewell) {
        if self.is_open() {
            self.send(&Message::Farewell(farewell));
            self.lingered = Some(0);
        }
    }

    pub fn is_open(&self) -> bool {
        self.lingered.is_none()
    }

    pub fn is_spent(&self) -> bool {
        self.lingered.is_some_and(|ticks| ticks > LINGER_TICKS[usize::from(self.outgoing.is_empty())])
    }

    /// Says whether the peer sealed it.
    pub fn receive(&mut self, seal: Key, body: &[u8]) -> bool {
        let is_genuine = sign(&self.key, &(self.role == Role::Host, body)) == seal;
        if let Some(Ok(body)) = is_genuine.then(|| postcard::from_bytes(body)) {
            self.take(body);
        }
        is_genuine
    }

    fn take(&mut self, body: Body) {
        (self.is_answered, self.silent_ticks) = (true, 0);
        let newly_acknowledged = body.acknowledged.saturating_sub(self.sent).min(self.outgoing.len() as u64);
        if newly_acknowledged > 0 {
            self.outgoing.drain(..newly_acknowledged as usize);
            self.sent += newly_acknowledged;
            self.lingered = self.lingered.map(|_| 0);
        }
        let known = self.received.checked_sub(body.offset).and_then(|known| usize::try_from(known).ok());
        let fresh = known.and_then(|known| body.stream.get(known..)).unwrap_or_default();
        let fresh = &fresh[..fresh.len().min(MOST_UNREAD - self.unread.len())];
        self.unread.extend(fresh);
        self.received += fresh.len() as u64;
        self.parcels_in.extend(body.parcels.into_iter().take(MOST_PARCELS - self.parcels_in.len()));
        self.echo = Some(body.clock);
        if let Some(echo) = body.echo {
            let trip = self.clock().wrapping_sub(echo).min(LONGEST_PING) as f32;
            self.ping = Some(self.ping.map_or(trip, |ping| ping + (trip - ping) / 16.0));
        }
    }

    /// What goes out on this tick.
    pub fn tick(&mut self) -> Packet {
        self.silent_ticks = self.silent_ticks.saturating_add(1);
        self.lingered = self.lingered.map(|ticks| ticks + 1);
        self.parcels_in.clear();
        let body = Body {
            acknowledged: self.received,
            offset: self.sent,
            stream: self.outgoing.iter().take(BYTES_IN_A_PACKET).copied().collect(),
            clock: self.clock(),
            echo: self.echo.take(),
            parcels: std::mem::take(&mut self.parcels_out),
        };
        self.seal(encode(&body))
    }

    /// The seal says which way it goes, so that our own packets cannot be sent back to us.
    pub fn seal(&self, body: Vec<u8>) -> Packet {
        Packet::Sealed { ticket: self.ticket, seal: sign(&self.key, &(self.role != Role::Host, &body)).into(), body }
    }

    fn clock(&self) -> u32 {
        self.opened.elapsed().as_millis() as u32
    }
}
