//! Turns a run into the match that it calls for.

use std::sync::Arc;

use super::plan::Team;
use super::props::Props;
use super::run::Run;
use crate::audio::Music;
use crate::cpu::MAX_LEVEL;
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::{PLAYER_SLOTS, Side, Slot};
use crate::format::motif::{Demo, Mode};
use crate::format::problem::LoadError;
use crate::render::Vista;
use crate::script::stage::Stage;

/// A match for whoever has the keys and the clock to play.
#[derive(Clone)]
pub struct Engagement {
    pub setup: Setup,
    pub occasion: Occasion,
    /// The player who controls p1 to p4, if one does.
    pub seats: [Option<usize>; PLAYER_SLOTS],
    /// In place of the stage's.
    pub music: Option<Music>,
}

#[derive(Clone, Debug)]
pub enum Occasion {
    Single,
    /// With the player who may break in, by pressing start.
    Arcade {
        challenger: Option<usize>,
    },
    /// One rival of survival.
    Survival,
    Training,
    /// Any key ends it.
    Demo(Demo),
}

impl Run {
    pub fn engage(&mut self, props: &mut Props, demo: &Demo) -> Result<Engagement, LoadError> {
        self.deal(props)?;
        let (stage, plan, own) = (self.stage(props)?, self.plan, self.plan.own_side());
        let seed = props.random.below(1_000_000_000) as u32;
        let mut setup = props.game.setup(self.entrants(props), stage, seed);
        for entrant in 0..setup.entrants.len() {
            let share = self.life_share(setup.entrants[entrant].side, props.game.config.lone_life);
            setup.entrants[entrant].life =
                (share < 1.0).then(|| (setup.full_life(entrant) as f32 * share).round().max(1.0) as i32);
        }
        setup.take_turns = self.lineup.teams.map(|team| matches!(team, Team::Turns(_)));
        setup.rules.loses_with_leader = props.game.config.loses_on_knock_out;
        if plan.is_arcade() {
            (setup.match_number, setup.home) = (self.won as i32 + 1, own.other());
        } else if plan.is_survival() {
            // Lone rivals are one endless team that takes turns.
            setup.take_turns[own.other()] = self.lineup.teams[own.other()] == Team::Single;
            setup.earlier_rounds = self.survival.rounds;
        }
        if plan.is_survival() || self.is_demo {
            setup.rules.rounds_to_win = Some(1);
        }
        let music = self.rival(props).and_then(|rival| props.game.folder.root.as_ref()?.find(rival.music.as_ref()?));
        let seats = Slot::PLAYERS.map(|slot| plan.seat(slot.side(), self.lineup.teams[slot.side()], slot.member()));
        Ok(Engagement { setup, occasion: self.occasion(demo), seats, music: music.map(Music::new) })
    }

    fn occasion(&self, demo: &Demo) -> Occasion {
        match self.plan {
            _ if self.is_demo => Occasion::Demo(demo.clone()),
            plan if plan.is_arcade() => Occasion::Arcade { challenger: (!plan.is_coop()).then_some(1 - plan.player) },
            plan if plan.is_survival() => Occasion::Survival,
            plan if plan.mode == Mode::Training => Occasion::Training,
            _ => Occasion::Single,
        }
    }

    /// The first that loads, or else the game's usual one. Survival stays on it.
    fn stage(&mut self, props: &mut Props) -> Result<Arc<Stage>, LoadError> {
        for name in self.stages(props) {
            match props.game.stage(Some(&name)).and_then(Vista::load) {
                Ok(vista) => {
                    self.lineup.stage = self.lineup.stage.take().or(self.plan.is_survival().then_some(name));
                    return Ok(vista.stage);
                }
                Err(error) => props.problems.push(error.into_warning("unusable-file")),
            }
        }
        props.game.stage(None)
    }

    fn entrants(&self, props: &Props) -> Vec<Entrant> {
        let (plan, config) = (self.plan, &props.game.config);
        let ramp = match plan.mode {
            Mode::Arcade => config.arcade_ramp.after(self.won),
            _ if plan.is_arcade() => config.team_ramp.after(self.won),
            _ if plan.is_survival() => config.survival_ramp.after(self.won),
            _ => 0,
        };
        let (level, mut entrants) = (props.game.difficulty().saturating_add(ramp).clamp(1, MAX_LEVEL), Vec::new());
        for side in Side::BOTH {
            let survival = Some(&self.survival).filter(|_| plan.is_survival() && side == plan.own_side());
            for (member, pick) in self.lineup.picks[side].iter().skip(survival.map_or(0, |own| own.fallen)).enumerate()
            {
                entrants.push(Entrant {
                    palette: pick.palette,
                    ai_level: if plan.seat(side, self.lineup.teams[side], member).is_some() { 0 } else { level },
                    carried: survival.and_then(|own| own.carried.get(member).copied()),
                    power: survival.filter(|own| member < own.carried.len()).map(|own| own.power),
                    ..Entrant::new(pick.likeness.character.clone(), side)
                });
            }
        }
        entrants
    }

    /// The stronger team's members have less life, so that both have as much in all.
    fn life_share(&self, side: Side, lone_life: i32) -> f32 {
        let [own, other] = [side, side.other()].map(|side| self.lineup.teams[side]);
        let strength = |team| match team {
            Team::Simul => 2.0 * lone_life as f32 / 100.0,
            Team::Turns(size) if !self.plan.is_survival() => size as f32,
            Team::Single | Team::Turns(_) => 2.0,
        };
        match own {
            Team::Turns(size) if self.plan.is_survival() => 1.1 - 0.1 * size as f32,
            _ => strength(other) / strength(own),
        }
    }
}
