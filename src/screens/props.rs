//! What every screen may use: the game, its roster, luck, and the sounds and problems on their way out.

use std::sync::Arc;

use super::gallery::Gallery;
use super::look::Look;
use crate::audio::{Music, Sounds, Voice};
use crate::fight::world::random::Random;
use crate::format::motif::SoundNumber;
use crate::format::problem::Problem;
use crate::session::game::Game;
use crate::session::roster::Roster;

pub struct Props {
    pub game: Game,
    pub roster: Roster,
    pub gallery: Gallery,
    pub random: Random,
    pub sounds: Vec<(Arc<Sounds>, [i32; 2], Voice)>,
    pub music: Option<Music>,
    pub problems: Vec<Problem>,
}

impl Props {
    pub fn play(&mut self, look: &Look, sound: SoundNumber) {
        self.sounds.extend(sound.map(|number| (look.sounds.clone(), number, Voice::default())));
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (1..items.len()).for_each(|last| items.swap(last, self.random.below(last as u32 + 1) as usize));
        items
    }

    /// The cards of the characters with such an order, in no order. Some may turn out to be empty or broken.
    pub fn any_cards(&mut self, is_wanted: impl Fn(i32) -> bool) -> Vec<usize> {
        let cards = self.gallery.cards.iter().enumerate();
        let wanted: Vec<_> =
            cards.filter(|(_, card)| card.fighter().is_some_and(|own| is_wanted(own.order))).map(|own| own.0).collect();
        self.shuffled(wanted)
    }
}
