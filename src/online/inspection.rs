//! Keeps from ggrs what would harm it.
//!
//! It trusts its peer: a few bytes can make it allocate gigabytes, overrun a queue or fail an assertion. Its messages
//! are private, so they are read here by their form, which a test compares with the real ones.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// ggrs has room for 128 ticks of input. An honest peer is ahead by at most its prediction and both delays.
const FURTHEST_AHEAD: i64 = 48;
/// Its most ticks in one message.
const MOST_TICKS: usize = 129;
/// A length of two bytes, and a `Press`.
const RECORD: usize = 36;
const LONGEST_PING: u128 = 10_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Form {
    pub magic: u16,
    pub body: Body,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { disconnected_at: Vec<(bool, i32)>, disconnects: bool, start: i32, acknowledged: i32, runs: Vec<u8> },
    InputAck(i32),
    QualityReport { advantage: i16, ping: u128 },
    QualityReply { pong: u128 },
    ChecksumReport { checksum: u128, frame: i32 },
    KeepAlive,
}

/// `frame` is the one that we are about to play.
pub fn inspect(bytes: &[u8], frame: i32) -> Option<ggrs::Message> {
    let is_harmless = match postcard::from_bytes::<Form>(bytes).ok()?.body {
        Body::Input { disconnected_at, disconnects, start, runs, .. } => {
            let ticks = count_ticks(&runs)?;
            let has_left = disconnects || disconnected_at.iter().any(|&(has_left, _)| has_left);
            !has_left && i64::from(start) + ticks as i64 <= i64::from(frame) + FURTHEST_AHEAD
        }
        Body::QualityReply { pong } => SystemTime::UNIX_EPOCH.elapsed().ok()?.as_millis().abs_diff(pong) < LONGEST_PING,
        Body::ChecksumReport { .. } => false,
        _ => true,
    };
    is_harmless.then(|| postcard::from_bytes(bytes).ok())?
}

/// Whether the peer cannot go on without it.
pub fn is_awaited(bytes: &[u8]) -> bool {
    postcard::from_bytes(bytes).is_ok_and(|form: Form| matches!(form.body, Body::SyncRequest(_) | Body::Input { .. }))
}

/// Each run starts with a number: an odd one repeats a byte, and an even one is followed by bytes as they are.
fn count_ticks(mut runs: &[u8]) -> Option<usize> {
    let mut bytes = Vec::new();
    while !runs.is_empty() {
        let (number, rest) = postcard::take_from_bytes::<u16>(runs).ok()?;
        let (literal, rest) = rest.split_at_checked(if number & 1 == 0 { usize::from(number >> 1) } else { 0 })?;
        let repeats = if number & 1 == 1 { usize::from(number >> 2) } else { 0 };
        bytes
            .extend(literal.iter().copied().chain(std::iter::repeat_n(if number & 2 == 0 { 0 } else { 255 }, repeats)));
        runs = rest;
        if bytes.len() > MOST_TICKS * RECORD {
            return None;
        }
    }
    let (records, rest) = bytes.as_chunks::<RECORD>();
    (rest.is_empty() && records.iter().all(|record| record[..2] == [RECORD as u8 - 2, 0])).then_some(records.len())
}
