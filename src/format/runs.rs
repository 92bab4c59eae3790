//! What is held on each tick, written in runs such as `-*130 D+R*2 a`: words joined by `+`, or `-` for none, and
//! for how many ticks.

/// What is held, and the tick before which it ends. A long run takes no more memory than a short one.
#[derive(Clone, Debug, Default)]
pub struct Runs<T>(Vec<(u64, T)>);

impl<T: Copy + Default> Runs<T> {
    /// `add` adds the thing that a word names. The error is the run that cannot be read.
    pub fn parse(text: &str, add: impl Fn(T, &str) -> Option<T>) -> Result<Self, &str> {
        let mut end = 0;
        let mut parse = |run: &str| {
            let (words, count) = run.split_once('*').unwrap_or((run, "1"));
            let held = words.split('+').filter(|&word| word != "-").try_fold(T::default(), &add)?;
            end += u64::from(count.parse::<u32>().ok()?);
            Some((end, held))
        };
        text.split_whitespace().map(|run| parse(run).ok_or(run)).collect::<Result<_, _>>().map(Self)
    }

    pub fn length(&self) -> u64 {
        self.0.last().map_or(0, |&(end, _)| end)
    }

    /// After the last run nothing is held.
    pub fn at(&self, tick: u32) -> T {
        self.0.get(self.0.partition_point(|&(end, _)| end <= tick.into())).map_or(T::default(), |&(_, held)| held)
    }
}

pub fn write<T: Copy + PartialEq>(ticks: Vec<T>, words: impl Fn(T) -> Vec<String>) -> String {
    let runs = ticks.chunk_by(T::eq).map(|run| {
        let words = words(run[0]);
        let held = if words.is_empty() { "-".into() } else { words.join("+") };
        if run.len() == 1 { held } else { format!("{held}*{}", run.len()) }
    });
    runs.collect::<Vec<_>>().join(" ")
}
