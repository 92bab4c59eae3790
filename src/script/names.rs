//! Enums whose variants have a spelling in state files and a line of help.

use crate::format::version::Version;

pub trait Named: Copy + 'static {
    /// Every variant in order, with its spelling and its help.
    const ALL: &[(Self, &str, &str)];

    fn name(self) -> &'static str;

    /// The oldest `mugenversion` with which M.U.G.E.N accepts it.
    fn needs(self) -> Version;

    /// In any letter case.
    fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().find(|(_, own, _)| own.as_bytes().eq_ignore_ascii_case(name)).map(|&(variant, ..)| variant)
    }

    /// Most keywords are told apart by their first letter alone (`loading/hitdef-parameters`).
    fn from_initial(word: &[u8]) -> Option<Self> {
        let initial = word.get(..1)?;
        Self::ALL
            .iter()
            .find(|(_, own, _)| own.as_bytes()[..1].eq_ignore_ascii_case(initial))
            .map(|&(variant, ..)| variant)
    }

    fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|&(_, name, _)| name)
    }

    fn spellings() -> String {
        Self::names().collect::<Vec<_>>().join(", ")
    }
}

/// Declares a `Named` enum. A variant is spelt as it is named, unless `= "spelling"` follows it.
/// `#[needs(V1_1)]` may follow its help.
macro_rules! names {
    ($(#[$attribute:meta])* $name:ident {
        $($(#[doc = $help:literal])* $(#[needs($version:ident)])? $variant:ident $(= $spelling:literal)?,)*
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[doc = $help])* $variant,)*
        }

        impl $crate::script::names::Named for $name {
            const ALL: &[(Self, &str, &str)] =
                &[$((Self::$variant, [$($spelling,)? stringify!($variant)][0], concat!($($help),*).trim_ascii()),)*];

            fn name(self) -> &'static str {
                Self::ALL[self as usize].1
            }

            fn needs(self) -> $crate::format::version::Version {
                use $crate::format::version::Version;
                [$([$(Version::$version,)? Version::Old][0],)*][self as usize]
            }
        }
    };
}
pub(super) use names;

/// A name from content, which compares in any letter case without touching its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NameHash(u64);

impl NameHash {
    /// FNV-1a.
    pub fn of(name: &[u8]) -> Self {
        let mix = |hash: u64, byte: &u8| (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x100_0000_01b3);
        Self(name.iter().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    /// Enough to tell that two differ, nearly always.
    pub fn digest(self) -> i32 {
        self.0 as i32
    }
}
