//! What each mode asks of its players, and what they have chosen.

use std::path::PathBuf;
use std::sync::Arc;

use crate::fight::world::slot::Side;
use crate::format::motif::Mode;
use crate::render::Likeness;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Single,
    Simul,
    Turns(usize),
}

impl Team {
    pub fn size(self) -> usize {
        match self {
            Self::Single => 1,
            Self::Simul => 2,
            Self::Turns(size) => size,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub mode: Mode,
    /// Who chose the mode, 0 or 1.
    pub player: usize,
}

impl Plan {
    pub fn heading(self) -> &'static str {
        match self.mode {
            Mode::Arcade => "Arcade",
            Mode::Versus => "Versus Mode",
            Mode::TeamArcade => "Team Arcade",
            Mode::TeamVersus => "Team Versus",
            Mode::TeamCoop => "Team Cooperative",
            Mode::Survival => "Survival",
            Mode::SurvivalCoop => "Survival Cooperative",
            Mode::Training => "Training Mode",
            Mode::Watch => "Watch Mode",
            Mode::VersusCpu => "Versus CPU",
        }
    }

    /// One rival after another, up to an ending.
    pub fn is_arcade(self) -> bool {
        matches!(self.mode, Mode::Arcade | Mode::TeamArcade | Mode::TeamCoop)
    }

    pub fn is_survival(self) -> bool {
        matches!(self.mode, Mode::Survival | Mode::SurvivalCoop)
    }

    pub fn is_coop(self) -> bool {
        matches!(self.mode, Mode::TeamCoop | Mode::SurvivalCoop)
    }

    /// Whether each side has a player of its own.
    pub fn is_duel(self) -> bool {
        matches!(self.mode, Mode::Versus | Mode::TeamVersus)
    }

    /// The side that is chosen first. Player 2 plays on the right.
    pub fn own_side(self) -> Side {
        if self.is_coop() || self.is_duel() || matches!(self.mode, Mode::Watch | Mode::Training) {
            Side::Left
        } else {
            Side::BOTH[self.player]
        }
    }

    /// Whether the game chooses this side's members.
    pub fn is_dealt(self, side: Side) -> bool {
        (self.is_arcade() || self.is_survival()) && side != self.own_side()
    }

    /// What the side's team menu starts on, and whether there is one to change that.
    pub fn team(self, side: Side) -> (Team, bool) {
        match self.mode {
            Mode::Arcade | Mode::Versus | Mode::Training => (Team::Single, false),
            _ if self.is_coop() && side == Side::Left => (Team::Simul, false),
            Mode::TeamArcade | Mode::TeamVersus | Mode::TeamCoop => (Team::Simul, true),
            Mode::Survival | Mode::SurvivalCoop | Mode::Watch | Mode::VersusCpu => (Team::Single, true),
        }
    }

    /// The player who controls a member, if the CPU does not. In a simul team it plays the partner.
    pub fn seat(self, side: Side, team: Team, member: usize) -> Option<usize> {
        match self.mode {
            Mode::Watch => None,
            Mode::Training => Some(self.player ^ side.index()),
            _ if self.is_coop() && side == Side::Left => Some(member),
            _ if member > 0 && team == Team::Simul => None,
            _ if self.is_duel() => Some(side.index()),
            _ => (side == self.own_side()).then_some(self.player),
        }
    }
}

#[derive(Clone)]
pub struct Pick {
    pub card: usize,
    pub likeness: Arc<Likeness>,
    pub palette: i32,
}

impl Pick {
    /// In the wanted palette, unless it lacks that or a namesake wears it. Then its `pal.defaults` decide.
    pub fn new<'a>(
        card: usize,
        likeness: Arc<Likeness>,
        wanted: Option<i32>,
        others: impl Iterator<Item = &'a Self> + Clone,
    ) -> Self {
        let (character, palettes) = (&likeness.character, likeness.palettes());
        let twins = others.filter(|other| other.likeness.character.name_hash == character.name_hash);
        let liked =
            wanted.into_iter().chain(character.info.default_palettes.iter().copied()).chain(palettes.iter().copied());
        let free = liked
            .filter(|palette| palettes.contains(palette))
            .find(|&palette| twins.clone().all(|twin| twin.palette != palette));
        Self { card, palette: free.unwrap_or(palettes[0]), likeness }
    }
}

/// What the select screen ends with.
#[derive(Clone)]
pub struct Lineup {
    pub teams: [Team; 2],
    pub picks: [Vec<Pick>; 2],
    /// `None` is any.
    pub stage: Option<PathBuf>,
}
