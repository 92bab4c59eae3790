//! M.U.G.E.N's random generator: Park and Miller's minimal standard.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random(u32);

const MODULUS: u64 = (1 << 31) - 1;
const MOST_DRAWS: u32 = 1 << 20;

impl Random {
    /// The state with which M.U.G.E.N starts the first match of a session whose seed is 1.
    pub const DEFAULT_SEED: u32 = 16808;

    /// A state of 0 would stay 0, so it becomes the greatest one.
    pub fn new(seed: u32) -> Self {
        Self(match u64::from(seed) % MODULUS {
            0 => MODULUS - 1,
            state => state,
        } as u32)
    }

    pub fn state(self) -> u32 {
        self.0
    }

    /// A number from 0 to just under `count`.
    pub fn below(&mut self, count: u32) -> i32 {
        self.0 = (u64::from(self.0) * 16807 % MODULUS) as u32;
        self.0.checked_rem(count).unwrap_or(0) as i32
    }

    /// How many draws lead from here to `later`, if a tick could make so many.
    pub fn draws_until(mut self, later: Self) -> Option<u32> {
        (0..MOST_DRAWS).find(|_| {
            let has_arrived = self == later;
            self.below(1);
            has_arrived
        })
    }

    /// An offset within a width centred on 0. It draws even for a width of 0 (`controllers/random-explod`).
    pub fn scatter(&mut self, width: f64) -> f64 {
        let width = width.abs() as u32;
        self.below(width.saturating_add(1)) as f64 - width as f64 / 2.0
    }
}
