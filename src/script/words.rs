//! The keywords and letter sets that parameters and triggers take.

use super::names::names;

names! {
    StateType {
        Standing = "S",
        Crouching = "C",
        Airborne = "A",
        Lying = "L",
    }
}

names! {
    MoveType {
        Idle = "I",
        Attack = "A",
        GetHit = "H",
    }
}

names! {
    Physics {
        Standing = "S",
        Crouching = "C",
        Air = "A",
        None = "N",
        Platformer = "P",
    }
}

names! {
    /// Numbered as `GetHitVar(animtype)` gives them.
    AnimType {
        Light,
        Medium,
        Hard,
        Back,
        Up,
        DiagUp,
    }
}

names! {
    /// Numbered as `GetHitVar(groundtype)` gives them.
    HitType {
        None,
        High,
        Low,
        Trip,
    }
}

names! {
    PriorityType {
        Hit,
        Miss,
        Dodge,
    }
}

names! {
    AffectTeam {
        Enemy = "E",
        Friend = "F",
        Both = "B",
    }
}

names! {
    PosType {
        P1,
        P2,
        Front,
        Back,
        Left,
        Right,
        None,
    }
}

names! {
    Space {
        Stage,
        Screen,
    }
}

names! {
    BodyPart {
        Foot,
        Mid,
        Head,
    }
}

names! {
    HelperType {
        Normal,
        Player,
    }
}

names! {
    TransType {
        Default,
        None,
        Add,
        AddAlpha,
        Add1,
        Sub,
    }
}

names! {
    Waveform {
        Sine,
        Square,
        SineSquare,
        Off,
    }
}

names! {
    TeamMode {
        Single,
        Simul,
        Turns,
    }
}

names! {
    /// The flags of AssertSpecial.
    Assertion {
        Intro,
        Invisible,
        RoundNotOver,
        NoBarDisplay,
        NoBackground = "NoBG",
        NoForeground = "NoFG",
        NoStandGuard,
        NoCrouchGuard,
        NoAirGuard,
        NoAutoTurn,
        NoJuggleCheck,
        NoKo = "NoKO",
        NoKoSound = "NoKOSnd",
        NoKoSlow = "NoKOSlow",
        NoShadow,
        GlobalNoShadow,
        NoMusic,
        NoWalk,
        TimerFreeze,
        Unguardable,
    }
}

/// A set of `Assertion`s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assertions(u32);

impl Assertions {
    pub fn insert(&mut self, flag: Assertion) {
        self.0 |= 1 << flag as u32;
    }

    pub fn has(self, flag: Assertion) -> bool {
        self.0 & 1 << flag as u32 != 0
    }
}

bitflags::bitflags! {
    /// The letters of `hitflag` and `guardflag`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct HitFlags: u8 {
        const HIGH = 1;
        const LOW = 1 << 1;
        const AIR = 1 << 2;
        const FALLING = 1 << 3;
        const DOWN = 1 << 4;
        const ONLY_REELING = 1 << 5;
        const NOT_REELING = 1 << 6;
        const PROJECTILE = 1 << 7;
    }
}

impl HitFlags {
    /// Other letters are ignored.
    pub fn parse(letters: &[u8]) -> Self {
        let flag = |letter: &u8| match letter.to_ascii_uppercase() {
            b'H' => Self::HIGH,
            b'L' => Self::LOW,
            b'M' => Self::HIGH | Self::LOW,
            b'A' => Self::AIR,
            b'F' => Self::FALLING,
            b'D' => Self::DOWN,
            b'P' => Self::PROJECTILE,
            b'+' => Self::ONLY_REELING,
            b'-' => Self::NOT_REELING,
            _ => Self::empty(),
        };
        letters.iter().map(flag).collect()
    }

    /// The flag that reaches, or lets guard, a fighter of this state type.
    pub fn of(state_type: StateType) -> Self {
        match state_type {
            StateType::Standing => Self::HIGH,
            StateType::Crouching => Self::LOW,
            StateType::Airborne => Self::AIR,
            StateType::Lying => Self::DOWN,
        }
    }
}

/// An attribute string such as `SC, NA, SP`: a set of state letters and a set of attack types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    stances: u8,
    /// Three bits (attack, throw, projectile) for each of normal, special and hyper.
    attacks: u16,
}

impl Attributes {
    const STANCES: &[u8] = b"SCA";
    const STRENGTHS: &[u8] = b"NSH";
    const KINDS: &[u8] = b"ATP";
    const THROWS: u16 = 0b010_010_010;
    pub const ALL_BUT_PROJECTILES: Self = Self { stances: 0b111, attacks: 0b011_011_011 };
    /// Strikes, throws and projectiles.
    pub const BY_KIND: [Self; 3] = [
        Self { stances: 0b111, attacks: 0b001_001_001 },
        Self { stances: 0b111, attacks: Self::THROWS },
        Self { stances: 0b111, attacks: 0b100_100_100 },
    ];
    const SPECIALS: u16 = 0b000_111_000;
    const HYPERS: u16 = 0b111_000_000;

    pub fn is_special(self) -> bool {
        self.attacks & Self::SPECIALS != 0
    }

    /// Says whether they were all state letters.
    pub fn add_stances(&mut self, letters: &[u8]) -> bool {
        for index in letters.iter().filter_map(|&letter| index_of(letter, Self::STANCES)) {
            self.stances |= 1 << index;
        }
        letters.iter().all(|&letter| index_of(letter, Self::STANCES).is_some())
    }

    /// Adds a type such as `NA`, and says whether it was one. A first letter of `A` means any, and one letter means
    /// every kind, but `A` alone means `H` (`loading/attribute-lists`).
    pub fn add_attack(&mut self, word: &[u8]) -> bool {
        let strength = |letter| index_of(letter, Self::STRENGTHS).map(|index| 1_u16 << (3 * index));
        let kind = |letter| index_of(letter, Self::KINDS).map(|index| 1_u16 << index);
        let attacks = match *word {
            [b'A' | b'a'] => Some(Self::HYPERS),
            [first] => strength(first).map(|strength| strength * 0b111),
            [b'A' | b'a', second] => kind(second).map(|kind| kind * 0b001_001_001),
            [first, second] => strength(first).zip(kind(second)).map(|(strength, kind)| strength * kind),
            _ => None,
        };
        self.attacks |= attacks.unwrap_or(0);
        attacks.is_some()
    }

    /// Whether a state letter and an attack type are both shared.
    pub fn meets(self, other: Self) -> bool {
        self.stances & other.stances != 0 && self.attacks & other.attacks != 0
    }

    /// The same attack types, with the letter of this state type. Lying has none (`hit/nothitby-by-stance`).
    pub fn with_stance(self, state_type: StateType) -> Self {
        Self { stances: 1 << state_type as u8 & 0b111, ..self }
    }

    /// Everything that this does not list.
    pub fn complement(self) -> Self {
        Self { stances: !self.stances, attacks: !self.attacks }
    }

    pub fn has_attack_type(self) -> bool {
        self.attacks != 0
    }

    pub fn has_stance(self) -> bool {
        self.stances != 0
    }

    pub fn is_throw(self) -> bool {
        self.attacks & Self::THROWS != 0
    }

    pub fn is_hyper(self) -> bool {
        self.attacks & Self::HYPERS != 0
    }

    pub fn is_aerial(self) -> bool {
        self.stances & 0b100 != 0
    }
}

fn index_of(letter: u8, letters: &[u8]) -> Option<usize> {
    letters.iter().position(|own| own.eq_ignore_ascii_case(&letter))
}

impl std::fmt::Display for Attributes {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        for index in (0..3).filter(|index| self.stances & 1 << index != 0) {
            write!(formatter, "{}", Self::STANCES[index] as char)?;
        }
        for index in (0..9).filter(|index| self.attacks & 1 << index != 0) {
            write!(formatter, ", {}{}", Self::STRENGTHS[index / 3] as char, Self::KINDS[index % 3] as char)?;
        }
        Ok(())
    }
}
