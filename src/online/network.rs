//! The socket, and who is let in.
//!
//! A visitor knocks, and the host answers with a challenge for that address, of which it keeps nothing. Challenge and
//! password make the key that seals every later packet. So a seat goes only to someone who has the password and can
//! be reached where it claims to be.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use super::link::Link;
use super::packet::{Key, LONGEST_PACKET, Packet, Refusal, Role, Ticket, VERSION, encode, password_key, sign};

pub const PORT: u16 = 7500;
const MOST_SPECTATORS: usize = 8;
/// With those that are closing.
const MOST_LINKS: usize = 16;
/// A flood leaves time for the match.
const MOST_PACKETS_IN_A_TICK: usize = 1024;
const REMEMBERED_TICKETS: usize = 256;
const TICKS_BETWEEN_KNOCKS: u32 = 6;

/// A socket that never blocks, or a test's stand-in for one.
pub trait Post {
    fn send(&mut self, bytes: &[u8], to: SocketAddr);
    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)>;
}

impl Post for UdpSocket {
    /// A failure is one more lost packet.
    fn send(&mut self, bytes: &[u8], to: SocketAddr) {
        let _ = self.send_to(bytes, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        self.recv_from(buffer)
    }
}

pub struct Network {
    post: Box<dyn Post>,
    /// The host's.
    pub address: SocketAddr,
    /// Its role is ours.
    pub ticket: Ticket,
    password: Key,
    secret: Key,
    pub links: Vec<Link>,
    /// Those whose late packets must not seat them again.
    departed: VecDeque<Ticket>,
    pub knocking_ticks: u32,
    pub refusal: Option<Refusal>,
}

impl Network {
    /// A host listens at `address`, and the others go to it. It may be a name, and may lack the port.
    pub fn open(role: Role, address: &str, password: &str) -> Result<Self, String> {
        let mut found = resolve(address.trim(), role)
            .map_err(|error| format!("`{address}` is not an address such as 192.168.1.20:{PORT} ({error})"))?;
        let own = match (role, found) {
            (Role::Host, _) => found,
            (_, SocketAddr::V4(_)) => (Ipv4Addr::UNSPECIFIED, 0).into(),
            (_, SocketAddr::V6(_)) => (Ipv6Addr::UNSPECIFIED, 0).into(),
        };
        let mut open = || {
            let socket = UdpSocket::bind(own)?;
            socket.set_nonblocking(true)?;
            // A visitor's socket hears nobody but the host.
            found =
                if role == Role::Host { socket.local_addr() } else { socket.connect(found).and(socket.peer_addr()) }?;
            let post: Box<dyn Post> = if role == Role::Host { Box::new(socket) } else { Box::new(Connected(socket)) };
            Self::over(post, role, found, password)
        };
        open().map_err(|error| {
            format!("cannot {} {address}: {error}", if role == Role::Host { "listen at" } else { "reach" })
        })
    }

    pub fn over(post: Box<dyn Post>, role: Role, address: SocketAddr, password: &str) -> io::Result<Self> {
        let (mut ticket, mut secret) = (Ticket { number: [0; _], role }, Key::default());
        getrandom::fill(&mut ticket.number).and(getrandom::fill(&mut secret)).map_err(io::Error::other)?;
        let (links, departed, knocking_ticks, refusal) = Default::default();
        Ok(Self {
            post,
            address,
            ticket,
            password: password_key(password),
            secret,
            links,
            departed,
            knocking_ticks,
            refusal,
        })
    }

    pub fn role(&self) -> Role {
        self.ticket.role
    }

    /// The link to the other player, or a spectator's to the host.
    pub fn peer(&self) -> Option<&Link> {
        self.links.iter().find(|link| link.is_open() && link.role != Role::Spectator)
    }

    pub fn peer_mut(&mut self) -> Option<&mut Link> {
        self.links.iter_mut().find(|link| link.is_open() && link.role != Role::Spectator)
    }

    pub fn receive(&mut self) {
        let mut buffer = [0; LONGEST_PACKET];
        for _ in 0..MOST_PACKETS_IN_A_TICK {
            let (length, from) = match self.post.receive(&mut buffer) {
                Ok(received) => received,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                // Windows tells here of a packet that is too long, and of one that did not arrive.
                Err(_) => continue,
            };
            match postcard::from_bytes(&buffer[..length]) {
                Ok(packet) if self.role() == Role::Host => self.hear_visitor(packet, from),
                Ok(packet) if from == self.address => self.hear_host(packet),
                _ => {}
            }
        }
    }

    pub fn send(&mut self) {
        for link in self.links.extract_if(.., |link| link.is_spent()) {
            self.departed.truncate(REMEMBERED_TICKETS);
            self.departed.push_front(link.ticket);
        }
        for link in &mut self.links {
            self.post.send(&encode(&link.tick()), link.address);
        }
        if self.is_knocking() {
            if self.knocking_ticks.is_multiple_of(TICKS_BETWEEN_KNOCKS) {
                let knock = Packet::Knock { ticket: self.ticket, version: VERSION.into(), padding: Default::default() };
                self.post.send(&encode(&knock), self.address);
            }
            self.knocking_ticks = self.knocking_ticks.saturating_add(1);
        }
    }

    fn is_knocking(&self) -> bool {
        self.role() != Role::Host && self.links.is_empty() && self.departed.is_empty() && self.refusal.is_none()
    }

    fn hear_host(&mut self, packet: Packet) {
        let is_admitted = self.links.iter().any(|link| link.is_answered);
        match packet {
            Packet::Challenge { ticket, challenge } if ticket == self.ticket && self.is_knocking() => {
                self.links.push(Link::new(self.address, ticket, Role::Host, sign(&self.password, &challenge).into()));
            }
            Packet::Refusal { ticket, refusal } if ticket == self.ticket && !is_admitted => {
                self.links.clear();
                self.refusal = Some(refusal);
            }
            Packet::Sealed { seal, body, .. } => self.links.iter_mut().for_each(|link| _ = link.receive(seal, &body)),
            _ => {}
        }
    }

    fn hear_visitor(&mut self, packet: Packet, from: SocketAddr) {
        let answer = match packet {
            Packet::Knock { ticket, version, .. } if version != VERSION => {
                Packet::Refusal { ticket, refusal: Refusal::Version(VERSION.into()) }
            }
            Packet::Knock { ticket, .. } => Packet::Challenge { ticket, challenge: self.challenge(ticket, from) },
            Packet::Sealed { ticket, seal, body } => match self.admit(ticket, from, seal, &body) {
                Ok(()) => return,
                Err(refusal) => Packet::Refusal { ticket, refusal },
            },
            _ => return,
        };
        self.post.send(&encode(&answer), from);
    }

    fn challenge(&self, ticket: Ticket, from: SocketAddr) -> Key {
        sign(&self.secret, &(ticket, from)).into()
    }

    fn admit(&mut self, ticket: Ticket, from: SocketAddr, seal: Key, body: &[u8]) -> Result<(), Refusal> {
        if let Some(link) = self.links.iter_mut().find(|link| link.ticket == ticket && link.address == from) {
            link.receive(seal, body);
        } else if !self.departed.contains(&ticket) {
            let key = sign(&self.password, &self.challenge(ticket, from)).into();
            let mut link = Link::new(from, ticket, ticket.role, key);
            if ticket.role == Role::Host || !link.receive(seal, body) {
                return Err(Refusal::Password);
            }
            let alike = self.links.iter().filter(|other| other.is_open() && other.role == ticket.role).count();
            let is_full = match ticket.role {
                Role::Spectator => alike >= MOST_SPECTATORS || self.links.len() >= MOST_LINKS / 4 * 3,
                _ => alike >= 1 || self.links.len() >= MOST_LINKS,
            };
            if is_full {
                return Err(Refusal::Full);
            }
            self.links.push(link);
        }
        Ok(())
    }
}

/// macOS refuses `send_to` on a socket that is connected.
struct Connected(UdpSocket);

impl Post for Connected {
    fn send(&mut self, bytes: &[u8], _: SocketAddr) {
        let _ = self.0.send(bytes);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        self.0.recv_from(buffer)
    }
}

/// IPv4 comes first, since that is where a host listens unless it says otherwise.
fn resolve(address: &str, role: Role) -> io::Result<SocketAddr> {
    if let (Ok(port), Role::Host) = (address.parse::<u16>(), role) {
        return Ok((Ipv4Addr::UNSPECIFIED, port).into());
    }
    let found = address.to_socket_addrs().or_else(|_| (address, PORT).to_socket_addrs())?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::ErrorKind::NotFound.into())
}
