//! Plays on with a guess at the other side's keys, and goes back when the guess was wrong.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder};

use super::contest::{Contest, Moment, Press};
use super::inspection::{inspect, is_awaited};
use super::link::Link;
use super::message::Message;
use super::packet::encode;
use super::party::Break;
use crate::cpu::Cpu;
use crate::fight::Inputs;
use crate::format::cmd::Keys;
use crate::session::bout::Bout;

pub const LONGEST_DELAY: u32 = 8;
/// Beyond this many guesses the match waits.
const LONGEST_ROLLBACK: usize = 8;
/// The side that is ahead sits out one tick in so many, so that both roll back alike.
const TICKS_BETWEEN_WAITS: u32 = 10;
const MOST_UNCOMPARED: usize = 256;

struct Types;

impl ggrs::Config for Types {
    type Input = Press;
    type InputPredictor = Self;
    /// The snapshots stay with us, where they are written over and not allocated.
    type State = ();
    type Address = ();
}

impl ggrs::InputPredictor<Press> for Types {
    fn predict(previous: Press) -> Press {
        Press { keys: previous.keys, ..Press::default() }
    }
}

/// Stands where ggrs expects a socket: what it is to receive, and what it has sent.
#[derive(Clone, Default)]
struct Tray(Rc<RefCell<[Vec<ggrs::Message>; 2]>>);

impl ggrs::NonBlockingSocket<()> for Tray {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        self.0.borrow_mut()[1].push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        self.0.borrow_mut()[0].drain(..).map(|message| ((), message)).collect()
    }
}

pub struct Rollback {
    session: P2PSession<Types>,
    tray: Tray,
    /// ggrs would repeat it only after 200 ms.
    awaited: Option<Vec<u8>>,
    side: usize,
    cpu: Option<Cpu>,
    /// By frame, round and round.
    snapshots: Vec<Bout>,
    /// The other side's for the ticks from `compared` on.
    checksums: VecDeque<u32>,
    pub compared: usize,
    /// Buttons of a tick that was sat out.
    unplayed: Keys,
    ticks: u32,
    /// The ticks since the checksums last moved on.
    pub stalled_ticks: u32,
    pub delay: u32,
    /// How far the last rollback went.
    pub depth: usize,
}

impl Rollback {
    pub fn new(contest: &Contest, side: usize, delay: u32) -> Result<Self, GgrsError> {
        let tray = Tray::default();
        // Silence is for the link to judge.
        let never = Duration::from_secs(u32::MAX.into());
        let session = SessionBuilder::new()
            .with_input_delay(delay as usize)
            .with_max_prediction_window(LONGEST_ROLLBACK)
            .with_disconnect_timeout(never)
            .add_player(PlayerType::Local, side)?
            .add_player(PlayerType::Remote(()), 1 - side)?
            .start_p2p_session(tray.clone())?;
        Ok(Self {
            session,
            tray,
            awaited: None,
            side,
            cpu: (contest.setup().entrants[side].ai_level > 0).then(|| Cpu::new(contest.setup())),
            snapshots: vec![contest.bout.clone(); LONGEST_ROLLBACK + 1],
            checksums: VecDeque::new(),
            compared: 0,
            unplayed: Keys::empty(),
            ticks: 0,
            stalled_ticks: 0,
            delay,
            depth: 0,
        })
    }

    /// Enough to leave about three ticks of the way to rollback, but no more than four, which is felt.
    pub fn delay_for(ping: f32) -> u32 {
        ((ping / 2.0 * 60.0 / 1000.0).ceil() as u32).saturating_sub(3).clamp(1, 4)
    }

    pub fn hear_checksum(&mut self, checksum: u32) -> Result<(), Break> {
        self.checksums.push_back(checksum);
        if self.checksums.len() > MOST_UNCOMPARED { Err(Break::Garbled) } else { Ok(()) }
    }

    pub fn tick(
        &mut self,
        keys: Keys,
        contest: &mut Contest,
        link: &mut Link,
        audience: &mut dyn FnMut(Moment),
    ) -> Result<(), Break> {
        let (seed, frame) = (contest.setup().seed, self.session.current_frame());
        let parcels = link.parcels_in.drain(..).filter(|parcel| parcel.0 == seed);
        self.tray.0.borrow_mut()[0].extend(parcels.filter_map(|(_, bytes)| inspect(&bytes, frame)));
        self.session.poll_remote_clients();
        if self.session.events().any(|event| matches!(event, GgrsEvent::Disconnected { .. })) {
            return Err(Break::Silence);
        }
        (self.ticks, self.stalled_ticks) = (self.ticks.wrapping_add(1), self.stalled_ticks + 1);
        if self.session.frames_ahead() >= 2 && self.ticks.is_multiple_of(TICKS_BETWEEN_WAITS) {
            self.unplayed = keys & Keys::BUTTONS;
        } else {
            let keys = keys | std::mem::take(&mut self.unplayed);
            self.advance(keys, contest, link, audience);
        }
        // The newest of those that the peer waits for has all that the older ones had.
        for bytes in self.tray.0.borrow_mut()[1].drain(..).map(|message| encode(&message)) {
            if is_awaited(&bytes) { self.awaited = Some(bytes) } else { link.parcels_out.push((seed, bytes)) }
        }
        link.parcels_out.extend(self.awaited.clone().map(|bytes| (seed, bytes)));
        self.compare(contest)
    }

    fn advance(&mut self, keys: Keys, contest: &mut Contest, link: &mut Link, audience: &mut dyn FnMut(Moment)) {
        let mut inputs: Inputs = [keys.into(); _];
        self.cpu.iter_mut().for_each(|cpu| cpu.choose(&contest.fight().world, &mut inputs));
        let added = self.session.add_local_input(self.side, inputs[self.side].into());
        // It fails only while the sides are still greeting each other.
        let Ok(requests) = added.and_then(|()| self.session.advance_frame()) else { return };
        let place = |frame: i32| frame as usize % (LONGEST_ROLLBACK + 1);
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    self.snapshots[place(frame)].copy_from(&contest.bout);
                    cell.save(frame, None, None);
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    self.depth = contest.played().saturating_sub(frame as usize);
                    contest.bout.copy_from(&self.snapshots[place(frame)]);
                    contest.rollbacks += 1;
                    audience(Moment::WentBack(contest.fight()));
                }
                GgrsRequest::AdvanceFrame { inputs } => contest.step([inputs[0].0, inputs[1].0], audience),
            }
        }
        let confirmed = contest.played().min((self.session.confirmed_frame() + 1) as usize);
        (contest.confirmed..confirmed).for_each(|tick| link.send(&Message::Checksum(contest.recorder.tick(tick).1)));
        contest.confirmed = confirmed;
    }

    pub fn compare(&mut self, contest: &Contest) -> Result<(), Break> {
        while let Some(theirs) = self.checksums.pop_front_if(|_| self.compared < contest.confirmed) {
            if theirs != contest.recorder.tick(self.compared).1 {
                return Err(Break::Drift(self.compared as u32));
            }
            (self.compared, self.stalled_ticks) = (self.compared + 1, 0);
        }
        Ok(())
    }
}
