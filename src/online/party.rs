//! One side of a meeting: both choose, the host offers a match, the guest accepts, they play, and choose again.

use super::catalogue::{Catalogue, Pick};
use super::contest::{Contest, Moment};
use super::link::Link;
use super::message::{Choice, Farewell, Message, Offer, plain};
use super::network::Network;
use super::packet::Role;
use super::rollback::Rollback;
use crate::fight::world::setup::Setup;
use crate::format::cmd::Keys;
use crate::session::game::fresh_seed;

/// Ten seconds, and thirty where the other side may be loading.
const PATIENCE: u32 = 600;
const LOADING_PATIENCE: u32 = 1800;
const MOST_MESSAGES_IN_A_TICK: usize = 64;
/// A spectator stays about this many bytes behind, which rides out jitter, and catches up at this many times the speed.
const CUSHION: usize = 300;
const CATCHING_UP: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// The match did not start, and both must choose again.
    Objection(String),
    /// Both sides have the same end of the match.
    Finished,
    /// The other side is gone. A host can wait for another guest.
    Parted(Break),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Break {
    #[error("{0}")]
    Refused(String),
    #[error("the other side has left")]
    Left,
    #[error("the other side has fallen silent")]
    Silence,
    #[error("the other side has sent something that makes no sense")]
    Garbled,
    #[error("the two sides' matches differ from tick {0} on")]
    Drift(u32),
}

enum Phase {
    Choosing,
    Offered(Box<(Offer, Setup)>),
    Playing(Box<Rollback>),
    Watching,
}

pub struct Party {
    pub network: Network,
    pub catalogue: Catalogue,
    /// In ticks. Without one, each match takes it from the ping.
    pub delay: Option<u32>,
    /// The match being played, or else the last.
    pub contest: Option<Contest>,
    phase: Phase,
    /// For the next match.
    own: Option<Pick>,
    is_choice_told: bool,
    guests_choice: Option<Choice>,
    /// Of the contest, for spectators.
    offer: Option<Offer>,
    is_leaving: bool,
}

impl Party {
    pub fn new(network: Network, catalogue: Catalogue, delay: Option<u32>) -> Self {
        let (contest, own, is_choice_told, guests_choice, offer, is_leaving) = Default::default();
        Self {
            network,
            catalogue,
            delay,
            contest,
            phase: Phase::Choosing,
            own,
            is_choice_told,
            guests_choice,
            offer,
            is_leaving,
        }
    }

    pub fn role(&self) -> Role {
        self.network.role()
    }

    /// Says that we are ready for one match.
    pub fn choose(&mut self, pick: Pick) {
        self.own.get_or_insert(pick);
    }

    pub fn has_chosen(&self) -> bool {
        self.own.is_some()
    }

    pub fn has_company(&self) -> bool {
        self.network.peer().is_some_and(|link| link.is_answered)
    }

    pub fn is_in_a_match(&self) -> bool {
        matches!(self.phase, Phase::Playing(_) | Phase::Watching)
    }

    pub fn rollback(&self) -> Option<&Rollback> {
        if let Phase::Playing(rollback) = &self.phase { Some(rollback) } else { None }
    }

    /// The ticks for which the match has stood still, and after how many it is given up.
    pub fn stall(&self) -> [u32; 2] {
        let silence = self.network.peer().map_or(0, |link| link.silent_ticks);
        let has_begun = self.is_in_a_match() && self.contest.as_ref().is_some_and(|contest| contest.confirmed > 0);
        let stalled = self.rollback().map_or(silence, |rollback| rollback.stalled_ticks);
        [stalled, if has_begun { PATIENCE } else { LOADING_PATIENCE }]
    }

    /// It must be ticked on until `is_gone`, for the others to hear of it.
    pub fn leave(&mut self) {
        self.part(Farewell::Left);
        self.is_leaving = true;
    }

    pub fn is_gone(&self) -> bool {
        self.is_leaving && self.network.links.is_empty()
    }

    /// Call it 60 times a second.
    pub fn tick(&mut self, keys: Keys, audience: &mut dyn FnMut(Moment)) -> Option<News> {
        self.network.receive();
        let news = if self.is_leaving { Ok(None) } else { self.converse(keys, audience) };
        let news = news.unwrap_or_else(|why| {
            self.part(if let Break::Drift(tick) = why { Farewell::Drift(tick) } else { Farewell::Left });
            Some(News::Parted(why))
        });
        self.serve_spectators();
        self.network.send();
        news
    }

    fn part(&mut self, farewell: Farewell) {
        self.network.peer_mut().into_iter().for_each(|link| link.close(farewell));
        (self.phase, self.guests_choice, self.is_choice_told) = (Phase::Choosing, None, false);
        self.is_leaving |= self.role() != Role::Host;
    }

    fn converse(&mut self, keys: Keys, audience: &mut dyn FnMut(Moment)) -> Result<Option<News>, Break> {
        if let Some(refusal) = &self.network.refusal {
            return Err(Break::Refused(refusal.explain(self.role())));
        }
        if self.network.knocking_ticks > PATIENCE {
            return Err(Break::Refused(format!("nobody answers at {}", self.network.address)));
        }
        let ([stalled, patience], Some(link)) = (self.stall(), self.network.peer()) else { return Ok(None) };
        if stalled > patience {
            return Err(Break::Silence);
        }
        let most = match self.phase {
            Phase::Watching if link.unread_bytes() < CUSHION => 1,
            Phase::Watching => CATCHING_UP,
            _ => MOST_MESSAGES_IN_A_TICK,
        };
        for _ in 0..most {
            let Some(message) = self.link()?.next_message().map_err(|_| Break::Garbled)? else { break };
            if let Some(news) = self.hear(message, audience)?.or_else(|| self.finish()) {
                return Ok(Some(news));
            }
        }
        match (&mut self.phase, &mut self.contest, self.network.peer_mut()) {
            (Phase::Playing(rollback), Some(contest), Some(link)) => rollback.tick(keys, contest, link, audience)?,
            (Phase::Choosing, ..) => return self.propose(),
            _ => {}
        }
        Ok(self.finish())
    }

    fn link(&mut self) -> Result<&mut Link, Break> {
        self.network.peer_mut().ok_or(Break::Left)
    }

    fn propose(&mut self) -> Result<Option<News>, Break> {
        let (role, Some(own)) = (self.role(), &self.own) else { return Ok(None) };
        if role == Role::Guest && !std::mem::replace(&mut self.is_choice_told, true) {
            let choice = Message::Choice(own.choice.clone());
            self.link()?.send(&choice);
        } else if let Some(choice) = self.guests_choice.take() {
            match self.catalogue.offer(own, choice, fresh_seed()) {
                Ok((offer, setup)) => {
                    self.link()?.send(&Message::Offer(offer.clone().into()));
                    self.phase = Phase::Offered((offer, setup).into());
                }
                Err(why) => return self.object(why),
            }
        }
        Ok(None)
    }

    fn hear(&mut self, message: Message, audience: &mut dyn FnMut(Moment)) -> Result<Option<News>, Break> {
        match (message, self.role(), &mut self.phase) {
            (Message::Farewell(Farewell::Left), ..) => return Err(Break::Left),
            (Message::Farewell(Farewell::Drift(tick)), ..) => return Err(Break::Drift(tick)),
            (Message::Choice(choice), Role::Host, _) => self.guests_choice = Some(choice),
            (Message::Offer(offer), Role::Guest, Phase::Choosing) if self.is_choice_told => {
                match self.catalogue.accept(&offer, self.own.as_ref(), Role::Guest) {
                    Ok(setup) => {
                        self.link()?.send(&Message::Acceptance);
                        self.begin(setup)?;
                    }
                    Err(why) => return self.object(why),
                }
            }
            (Message::Offer(offer), Role::Spectator, _) => {
                let setup = self.catalogue.accept(&offer, None, Role::Spectator).map_err(Break::Refused)?;
                (self.contest, self.phase) = (Some(Contest::new(setup)), Phase::Watching);
            }
            (Message::Acceptance, _, Phase::Offered(offered)) => {
                let (offer, setup) = (**offered).clone();
                self.offer = Some(offer);
                self.network.links.iter_mut().for_each(|link| link.shown = None);
                self.begin(setup)?;
            }
            (Message::Objection(why), Role::Host, Phase::Offered(_))
            | (Message::Objection(why), Role::Guest, Phase::Choosing) => return Ok(self.start_over(plain(&why))),
            (Message::Checksum(checksum), _, Phase::Playing(rollback)) => {
                rollback.hear_checksum(checksum)?;
                self.contest.iter().try_for_each(|contest| rollback.compare(contest))?;
            }
            (Message::Tick(presses, checksum), _, Phase::Watching) => {
                let contest = self.contest.as_mut().ok_or(Break::Garbled)?;
                contest.step(presses, audience);
                contest.confirmed = contest.played();
                if contest.checksum() != checksum {
                    return Err(Break::Drift(contest.confirmed.saturating_sub(1) as u32));
                }
            }
            _ => return Err(Break::Garbled),
        }
        Ok(None)
    }

    fn object(&mut self, why: String) -> Result<Option<News>, Break> {
        self.link()?.send(&Message::Objection(why.clone()));
        Ok(self.start_over(why))
    }

    fn start_over(&mut self, why: String) -> Option<News> {
        (self.phase, self.own, self.is_choice_told) = (Phase::Choosing, None, false);
        Some(News::Objection(why))
    }

    fn begin(&mut self, setup: Setup) -> Result<(), Break> {
        let ping = self.link()?.ping.unwrap_or_default();
        let (contest, delay) = (Contest::new(setup), self.delay.unwrap_or(Rollback::delay_for(ping)));
        let rollback = Rollback::new(&contest, usize::from(self.role() == Role::Guest), delay);
        self.phase = Phase::Playing(rollback.map_err(|error| Break::Refused(error.to_string()))?.into());
        (self.contest, self.own, self.is_choice_told) = (Some(contest), None, false);
        Ok(())
    }

    fn finish(&mut self) -> Option<News> {
        let contest = self.contest.as_ref().filter(|contest| self.is_in_a_match() && contest.is_decided())?;
        self.rollback().is_none_or(|rollback| rollback.compared == contest.confirmed).then(|| {
            self.phase = Phase::Choosing;
            News::Finished
        })
    }

    /// Each is sent the match from its first tick, as fast as it takes it. Nothing that one does bears on the players.
    fn serve_spectators(&mut self) {
        let showing = self.offer.as_ref().zip(self.contest.as_ref());
        for link in self.network.links.iter_mut().filter(|link| link.role == Role::Spectator && link.is_open()) {
            let mut is_up_to_date = showing.is_none();
            while let Some((offer, contest)) = showing.filter(|_| link.has_room() && !is_up_to_date) {
                match link.shown {
                    None => link.send(&Message::Offer(offer.clone().into())),
                    Some(tick) if tick < contest.confirmed => {
                        let (inputs, checksum) = contest.recorder.tick(tick);
                        link.send(&Message::Tick([inputs[0].into(), inputs[1].into()], checksum));
                    }
                    Some(_) => {
                        is_up_to_date = true;
                        break;
                    }
                }
                link.shown = Some(link.shown.map_or(0, |shown| shown + 1));
            }
            // All that a spectator ever says is farewell.
            if link.unread_bytes() > 0 || link.silent_ticks > LOADING_PATIENCE || self.is_leaving && is_up_to_date {
                link.close(Farewell::Left);
            }
        }
    }
}
