//! Which actor, and which team. Each indexes the lists that are kept by it, and neither can be taken for the other.

use std::ops::{Index, IndexMut};

/// A place among the match's actors. The players come first, as p1, p2, p3 and p4; helpers reuse free slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u32);

pub const PLAYER_SLOTS: usize = 4;

/// A team, by where it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Slot {
    pub const P1: Self = Self(0);
    pub const P2: Self = Self(1);
    pub const PLAYERS: [Self; PLAYER_SLOTS] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_player(self) -> bool {
        self.index() < PLAYER_SLOTS
    }

    /// Of a player: the 3 of p3.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// Of a player.
    pub fn side(self) -> Side {
        Side::BOTH[self.index() % 2]
    }

    /// Of a player: 0 for its team's leader.
    pub fn member(self) -> usize {
        self.index() / 2
    }

    /// Of a player.
    pub fn partner(self) -> Self {
        Self(self.0 ^ 2)
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// From 1 or 2, as users know it.
    pub fn from_number(number: usize) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.number() == number)
    }

    /// The one that has more, unless both have the same.
    pub fn with_more<T: PartialOrd>([left, right]: [T; 2]) -> Option<Self> {
        (left != right).then_some(if right > left { Self::Right } else { Self::Left })
    }

    pub fn number(self) -> usize {
        self.index() + 1
    }

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn leader(self) -> Slot {
        Slot::at(self.index())
    }
}

macro_rules! indexes {
    ($($index:ty => $list:ty),*) => {$(
        impl<T> Index<$index> for $list {
            type Output = T;

            fn index(&self, index: $index) -> &T {
                &self[index.index()]
            }
        }

        impl<T> IndexMut<$index> for $list {
            fn index_mut(&mut self, index: $index) -> &mut T {
                &mut self[index.index()]
            }
        }
    )*};
}

indexes!(Slot => Vec<T>, Slot => [T], Side => [T; 2]);
