//! Parties in one process, on a network that is as bad as a test asks for.

use std::cell::RefCell;
use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::rc::Rc;

use super::inspection::{Body as Content, Form};
use super::link::Body;
use super::network::Post;
use super::packet::encode;
use super::{Catalogue, Network, News, Party, Role};
use crate::cpu::Dice;
use crate::format::cmd::Keys;
use crate::session::game::{Game, GameOptions};

pub struct Letter {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
    pub due: u32,
}

pub struct Wire {
    pub letters: Vec<Letter>,
    now: u32,
    dice: Dice,
    /// Six ticks of delay with jitter, which reorders, and a tenth lost and a tenth doubled.
    is_bad: bool,
}

struct Socket(Rc<RefCell<Wire>>, SocketAddr);

impl Post for Socket {
    fn send(&mut self, bytes: &[u8], to: SocketAddr) {
        let wire = &mut *self.0.borrow_mut();
        let copies = if wire.is_bad { [0, 2, 1][wire.dice.below(10).min(2) as usize] } else { 1 };
        for _ in 0..copies {
            let due = wire.now + if wire.is_bad { 4 + wire.dice.below(5) } else { 0 };
            wire.letters.push(Letter { from: self.1, to, bytes: bytes.into(), due });
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let wire = &mut *self.0.borrow_mut();
        let index = wire.letters.iter().position(|letter| letter.to == self.1 && letter.due <= wire.now);
        let letter = wire.letters.remove(index.ok_or(io::ErrorKind::WouldBlock)?);
        let length = letter.bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&letter.bytes[..length]);
        Ok((length, letter.from))
    }
}

/// The first party is the host.
pub struct Meeting {
    pub wire: Rc<RefCell<Wire>>,
    pub parties: Vec<Party>,
    /// By party.
    pub news: Vec<Vec<News>>,
}

pub fn address(party: usize) -> SocketAddr {
    ([127, 0, 0, 1], 1 + party as u16).into()
}

/// With matches of one short round.
pub fn short_game() -> Game {
    let mut game = Game::bundled(&GameOptions::default()).expect("the bundled game");
    (game.rules.rounds_to_win, game.rules.time) = (Some(1), Some(8));
    game
}

impl Meeting {
    pub fn new(is_bad: bool) -> Self {
        let wire = Wire { letters: Vec::new(), now: 0, dice: Dice(7), is_bad };
        Self { wire: Rc::new(wire.into()), parties: Vec::new(), news: Vec::new() }
    }

    /// A player is the CPU, and ready with this fighter if one is named.
    pub fn add(&mut self, role: Role, game: Game, fighter: &str, password: &str) {
        let socket = Socket(self.wire.clone(), address(self.parties.len()));
        let network = Network::over(Box::new(socket), role, address(0), password).expect("randomness");
        let mut party = Party::new(network, Catalogue::new(game).expect("a roster"), Some(2));
        if role != Role::Spectator && !fighter.is_empty() {
            let pick = party.catalogue.pick(Path::new(fighter), 8, None).expect("a fighter");
            party.choose(pick);
        }
        self.parties.push(party);
        self.news.push(Vec::new());
    }

    pub fn tick(&mut self) {
        self.wire.borrow_mut().now += 1;
        for (party, news) in self.parties.iter_mut().zip(&mut self.news) {
            news.extend(party.tick(Keys::empty(), &mut |_| {}));
        }
    }

    pub fn deliver(&mut self, from: usize, to: usize, bytes: Vec<u8>) {
        self.wire.borrow_mut().letters.push(Letter { from: address(from), to: address(to), bytes, due: 0 });
    }
}

/// The fuzz target. Each piece of the input says when, to whom and how deep within a packet it arrives: as a datagram,
/// as the body of a sealed one, in the stream of messages, or as a message for ggrs.
pub fn disturb(input: &[u8]) {
    let mut meeting = Meeting::new(false);
    [Role::Host, Role::Guest, Role::Spectator].into_iter().for_each(|role| meeting.add(role, short_game(), "mira", ""));
    let mut rest = input;
    for _ in 0..16 {
        let Some((&[wait, way, length], after)) = rest.split_first_chunk() else { break };
        let (bytes, after) = after.split_at(after.len().min(length.into()));
        rest = after;
        (0..wait % 32).for_each(|_| meeting.tick());
        let (from, to) = [(1, 0), (0, 1), (0, 2), (2, 0)][usize::from(way / 4 % 4)];
        let seed = meeting.parties[to].contest.as_ref().map_or(0, |contest| contest.setup().seed);
        let links = &mut meeting.parties[from].network.links;
        let Some(link) = links.iter_mut().find(|link| link.address == address(to)) else { continue };
        let datagram = match way % 4 {
            0 => bytes.into(),
            1 => encode(&link.seal(bytes.into())),
            2 => {
                link.send_bytes(bytes);
                continue;
            }
            _ => {
                // ggrs listens only to its peer's magic number, which is random.
                let magic = sent_magic(&meeting.wire.borrow(), from).unwrap_or_default();
                let form = [&encode(&magic), bytes].concat();
                encode(&link.seal(encode(&Body { parcels: vec![(seed, form)], ..Body::default() })))
            }
        };
        meeting.deliver(from, to, datagram);
    }
    (0..20).for_each(|_| meeting.tick());
}

fn sent_magic(wire: &Wire, from: usize) -> Option<u16> {
    let letters = wire.letters.iter().filter(|letter| letter.from == address(from));
    letters.filter_map(|letter| postcard::from_bytes(&letter.bytes).ok()).find_map(|packet| {
        let super::packet::Packet::Sealed { body, .. } = packet else { return None };
        let body: Body = postcard::from_bytes(&body).ok()?;
        postcard::from_bytes(&body.parcels.first()?.1).ok().map(|form: Form| form.magic)
    })
}

/// Among them, each thing that ggrs does not survive.
pub fn seeds() -> Vec<Vec<u8>> {
    use super::message::Message;
    let piece = |wait: u8, way: u8, bytes: Vec<u8>| [vec![wait, way, bytes.len() as u8], bytes].concat();
    let input = |start, has_left, runs: Vec<u8>| {
        let disconnected_at = vec![(has_left, 3); 2];
        piece(31, 3, encode(&Content::Input { disconnected_at, disconnects: false, start, acknowledged: 9, runs }))
    };
    let ticks = |count| [2, 34, 141, 1].repeat(count);
    vec![
        [input(0, false, vec![0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F]), input(0, false, vec![200])].concat(),
        [28, 60, 118].map(|start| input(start, false, ticks(58))).concat(),
        [input(28, false, ticks(20)), input(i32::MAX, false, ticks(2)), input(90, true, ticks(1))].concat(),
        piece(31, 3, encode(&Content::QualityReply { pong: 0 })),
        piece(31, 7, encode(&Content::ChecksumReport { checksum: 1, frame: i32::MIN })),
        piece(0, 0, vec![0; 100]),
        piece(9, 1, encode(&Body { acknowledged: u64::MAX, offset: 3, stream: vec![4; 40], ..Body::default() })),
        piece(3, 6, encode(&Message::Objection("\x1b[2J".into()))),
        piece(30, 10, encode(&Message::Tick(Default::default(), 1))),
        piece(30, 2, encode(&Message::Checksum(1))),
    ]
}
